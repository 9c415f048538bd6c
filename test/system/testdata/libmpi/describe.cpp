// Prints what mpi.h makes of each name in names.inc, which libmpi_abi_test.go writes. It is C++
// because that can spell out a type with every typedef resolved.
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>
#include <typeinfo>

#define MPICH_SKIP_MPICXX
#include <mpi.h>

// MPI_DUP_FN and its kin are the address of this function of the library's.
int MPIR_Dup_fn(MPI_Comm, int, void *, void *, void *, int *) { return MPI_SUCCESS; }

static void print_type(const char *name, const std::type_info &type) {
    char *spelling = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
    std::printf("%s\t%s", name, spelling);
    std::free(spelling);
}

static void print_value(const char *text) { std::printf(" = \"%s\"\n", text); }

template <typename T> static void print_value(T value) {
    if ((intptr_t)value == (intptr_t)MPIR_Dup_fn)
        std::printf(" = MPIR_Dup_fn\n");
    else
        std::printf(" = %jd, of %zu bytes\n", (intmax_t)(intptr_t)value, sizeof value);
}

// The plus turns an enumerator into the int that it is in C.
#define CONSTANT(name) print_type(#name, typeid(+(name))), print_value(+(name));

// This is a typedef, function or variable. It goes by a pointer, since typeid drops an outer const.
#define DECLARATION(name) print_type(#name, typeid(__typeof__(name) *)), std::printf("\n");

#define FIELD(type, field)                                                                         \
    print_type(#type "." #field, typeid(decltype(type::field)));                                   \
    std::printf(" at %zu of %zu, aligned to %zu\n", offsetof(type, field), sizeof(type), alignof(type));

int main() {
#include "names.inc"
}
