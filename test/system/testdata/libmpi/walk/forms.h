#ifndef FORMS_H
#define FORMS_H

#include <mpi.h>

/* IN_EVERY_FORM runs a collective in its blocking and nonblocking forms, and twice in its persistent
 * form. It takes the name as it is spelt after MPI_ and after MPI_I, and then the arguments. Around
 * each run it calls prepare(seed) and record(name, form), which the including file defines. */
#define IN_EVERY_FORM(Name, name, ...)                                                             \
    do {                                                                                           \
        MPI_Request request;                                                                       \
        prepare(1);                                                                                \
        MPI_##Name(__VA_ARGS__);                                                                   \
        record(#name, "blocking");                                                                 \
        prepare(2);                                                                                \
        MPI_I##name(__VA_ARGS__, &request);                                                        \
        MPI_Wait(&request, MPI_STATUS_IGNORE);                                                     \
        record(#name, "nonblocking");                                                              \
        MPI_##Name##_init(__VA_ARGS__, MPI_INFO_NULL, &request);                                   \
        for (int seed = 3; seed <= 4; seed++) {                                                    \
            prepare(seed);                                                                         \
            MPI_Start(&request);                                                                   \
            MPI_Wait(&request, MPI_STATUS_IGNORE);                                                 \
            record(#name, "persistent");                                                           \
        }                                                                                          \
        MPI_Request_free(&request);                                                                \
    } while (0)

#endif
