// gorun_keep_handlers_off_go_stacks gives SA_ONSTACK to every signal handler that is installed from now on.
__attribute__((visibility("hidden"))) void gorun_keep_handlers_off_go_stacks(void);
