/* What a program can hang on an object: attributes, names, hints and error handlers. */
#include <stdint.h>

#include "walk.h"

/* These two serve communicators, datatypes and windows, whose handles are all ints. */
static int copy_plus_one(int object, int key, void *kind, void *value, void *copy, int *keep) {
    (void)object, (void)key;
    note("copying %s attribute %ld", (char *)kind, (intptr_t)value);
    *(intptr_t *)copy = (intptr_t)value + 1;
    *keep = 1;
    return MPI_SUCCESS;
}

static int note_deletion(int object, int key, void *value, void *kind) {
    (void)object, (void)key;
    note("deleting %s attribute %ld", (char *)kind, (intptr_t)value);
    return MPI_SUCCESS;
}

static void on_communicators(void) {
    int keys[3], found, *bound;
    MPI_Comm comm, copy;
    MPI_Comm_create_keyval(copy_plus_one, note_deletion, &keys[0], "a communicator's");
    MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, &keys[1], NULL);
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, &keys[2], NULL);
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    for (int i = 0; i < 3; i++)
        MPI_Comm_set_attr(comm, keys[i], (void *)10);
    MPI_Comm_set_attr(comm, keys[0], (void *)20);
    MPI_Comm_dup(comm, &copy);
    for (int i = 0; i < 3; i++) {
        intptr_t value = 0;
        MPI_Comm_get_attr(copy, keys[i], &value, &found);
        note("key %d of the copy: found %d, value %ld", i, found, found ? value : 0);
    }
    MPI_Comm_delete_attr(comm, keys[0]);
    MPI_Comm_set_attr(MPI_COMM_SELF, keys[0], (void *)30); /* for MPI_Finalize to delete */
    for (int i = 0; i < 3; i++)
        MPI_Comm_free_keyval(&keys[i]);
    MPI_Comm_free(&copy);
    MPI_Comm_free(&comm);
    MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, &bound, &found);
    note("tags reach 32767: %d", found && *bound >= 32767);
}

static void on_datatypes_and_windows(void) {
    int key, length;
    char name[MPI_MAX_OBJECT_NAME];
    MPI_Datatype type = every_other(2), copy;
    MPI_Type_create_keyval(copy_plus_one, note_deletion, &key, "a datatype's");
    MPI_Type_set_attr(type, key, (void *)40);
    MPI_Type_set_name(type, "spaced");
    MPI_Type_get_name(type, name, &length);
    note("the name is %s, of length %d", name, length);
    MPI_Type_dup(type, &copy);
    MPI_Type_free(&copy);
    MPI_Type_free(&type);
    MPI_Type_free_keyval(&key);

    MPI_Win window;
    MPI_Win_create_dynamic(MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_create_keyval(MPI_WIN_NULL_COPY_FN, note_deletion, &key, "a window's");
    MPI_Win_set_attr(window, key, (void *)50);
    MPI_Win_free(&window);
    MPI_Win_free_keyval(&key);
}

static void hints(void) {
    char key[MPI_MAX_INFO_KEY + 1], value[4];
    int count, found, length = sizeof value;
    MPI_Info info, copy;
    MPI_Info_create(&info);
    MPI_Info_set(info, "shape", "round");
    MPI_Info_set(info, "colour", "red");
    MPI_Info_set(info, "colour", "yellow");
    MPI_Info_dup(info, &copy);
    MPI_Info_free(&info);
    MPI_Info_delete(copy, "shape");
    MPI_Info_get_nkeys(copy, &count);
    MPI_Info_get_nthkey(copy, 0, key);
    MPI_Info_get_string(copy, key, &length, value, &found);
    note("%d key: %s begins with %s, and needs %d bytes", count, key, value, length);
    MPI_Info_free(&copy);
}

static void note_error(MPI_Comm *comm, int *code, ...) {
    char name[MPI_MAX_OBJECT_NAME];
    int length;
    MPI_Comm_get_name(*comm, name, &length);
    note("an error of class %d on %s", error_class(*code), name);
}

static void error_handlers(void) {
    MPI_Comm comm;
    MPI_Errhandler handler;
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    MPI_Comm_set_name(comm, "the copy");
    MPI_Comm_create_errhandler(note_error, &handler);
    MPI_Comm_set_errhandler(comm, handler);
    MPI_Errhandler_free(&handler);
    MPI_Send(&rank, 1, MPI_INT, RANKS, 0, comm);
    MPI_Send(&rank, -1, MPI_INT, 0, 0, comm);
    MPI_Send(&rank, 1, MPI_INT, 0, -5, comm);
    MPI_Send(&rank, 1, MPI_DATATYPE_NULL, 0, 0, comm);
    MPI_Bcast(&rank, 1, MPI_INT, RANKS, comm);
    MPI_Comm_call_errhandler(comm, MPI_ERR_OTHER);
    MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
    note("returned %d", error_class(MPI_Send(&rank, 1, MPI_INT, RANKS, 0, comm)));
    MPI_Comm_free(&comm);

    char text[MPI_MAX_ERROR_STRING];
    int class, code, length;
    MPI_Add_error_class(&class);
    MPI_Add_error_code(class, &code);
    MPI_Add_error_string(code, "the mesh is tangled");
    MPI_Error_string(code, text, &length);
    note("%s; of the new class: %d", text, error_class(code) == class);
}

void walk_attributes(void) {
    on_communicators();
    on_datatypes_and_windows();
    hints();
    error_handlers();
}
