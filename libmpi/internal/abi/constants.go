// Code generated from mpi.table by libmpi/internal/generate. DO NOT EDIT.

package abi

// The constants of mpi.h, without their prefix.
const (
	VERSION                        = 4
	SUBVERSION                     = 1
	SUCCESS                        = 0
	UNDEFINED                      = -32766
	BSEND_OVERHEAD                 = 96
	PROC_NULL                      = -1
	ANY_SOURCE                     = -2
	ROOT                           = -3
	ANY_TAG                        = -1
	MAX_PROCESSOR_NAME             = 128
	MAX_LIBRARY_VERSION_STRING     = 8192
	MAX_ERROR_STRING               = 512
	MAX_PORT_NAME                  = 256
	MAX_OBJECT_NAME                = 128
	MAX_STRINGTAG_LEN              = 256
	MAX_PSET_NAME_LEN              = 256
	MAX_INFO_KEY                   = 255
	MAX_INFO_VAL                   = 1024
	MAX_DATAREP_STRING             = 128
	THREAD_SINGLE                  = 0
	THREAD_FUNNELED                = 1
	THREAD_SERIALIZED              = 2
	THREAD_MULTIPLE                = 3
	IDENT                          = 0
	CONGRUENT                      = 1
	SIMILAR                        = 2
	UNEQUAL                        = 3
	GRAPH                          = 1
	CART                           = 2
	DIST_GRAPH                     = 3
	COMM_TYPE_SHARED               = 1
	COMM_TYPE_HW_GUIDED            = 2
	COMM_TYPE_HW_UNGUIDED          = 3
	COMM_TYPE_RESOURCE_GUIDED      = 4
	KEYVAL_INVALID                 = 0x24000000
	TAG_UB                         = 0x64400001
	HOST                           = 0x64400003
	IO                             = 0x64400005
	WTIME_IS_GLOBAL                = 0x64400007
	UNIVERSE_SIZE                  = 0x64400009
	LASTUSEDCODE                   = 0x6440000b
	APPNUM                         = 0x6440000d
	WIN_BASE                       = 0x66000001
	WIN_SIZE                       = 0x66000003
	WIN_DISP_UNIT                  = 0x66000005
	WIN_CREATE_FLAVOR              = 0x66000007
	WIN_MODEL                      = 0x66000009
	WIN_FLAVOR_CREATE              = 1
	WIN_FLAVOR_ALLOCATE            = 2
	WIN_FLAVOR_DYNAMIC             = 3
	WIN_FLAVOR_SHARED              = 4
	WIN_SEPARATE                   = 1
	WIN_UNIFIED                    = 2
	LOCK_EXCLUSIVE                 = 234
	LOCK_SHARED                    = 235
	MODE_NOCHECK                   = 1024
	MODE_NOSTORE                   = 2048
	MODE_NOPUT                     = 4096
	MODE_NOPRECEDE                 = 8192
	MODE_NOSUCCEED                 = 16384
	MODE_CREATE                    = 1
	MODE_RDONLY                    = 2
	MODE_WRONLY                    = 4
	MODE_RDWR                      = 8
	MODE_DELETE_ON_CLOSE           = 16
	MODE_UNIQUE_OPEN               = 32
	MODE_EXCL                      = 64
	MODE_APPEND                    = 128
	MODE_SEQUENTIAL                = 256
	SEEK_SET                       = 600
	SEEK_CUR                       = 602
	SEEK_END                       = 604
	DISPLACEMENT_CURRENT           = -54278278
	TYPECLASS_REAL                 = 1
	TYPECLASS_INTEGER              = 2
	TYPECLASS_COMPLEX              = 3
	ORDER_C                        = 56
	ORDER_FORTRAN                  = 57
	DISTRIBUTE_BLOCK               = 121
	DISTRIBUTE_CYCLIC              = 122
	DISTRIBUTE_NONE                = 123
	DISTRIBUTE_DFLT_DARG           = -49767
	COMBINER_NAMED                 = 1
	COMBINER_DUP                   = 2
	COMBINER_CONTIGUOUS            = 3
	COMBINER_VECTOR                = 4
	COMBINER_HVECTOR_INTEGER       = 5
	COMBINER_HVECTOR               = 6
	COMBINER_INDEXED               = 7
	COMBINER_HINDEXED_INTEGER      = 8
	COMBINER_HINDEXED              = 9
	COMBINER_INDEXED_BLOCK         = 10
	COMBINER_STRUCT_INTEGER        = 11
	COMBINER_STRUCT                = 12
	COMBINER_SUBARRAY              = 13
	COMBINER_DARRAY                = 14
	COMBINER_F90_REAL              = 15
	COMBINER_F90_COMPLEX           = 16
	COMBINER_F90_INTEGER           = 17
	COMBINER_RESIZED               = 18
	COMBINER_HINDEXED_BLOCK        = 19
	COMBINER_VALUE_INDEX           = 20
	F_STATUS_SIZE                  = 5
	F_SOURCE                       = 2
	F_TAG                          = 3
	F_ERROR                        = 4
	ERR_LASTCODE                   = 0x3fffffff
	T_VERBOSITY_USER_BASIC         = 221
	T_VERBOSITY_USER_DETAIL        = 222
	T_VERBOSITY_USER_ALL           = 223
	T_VERBOSITY_TUNER_BASIC        = 224
	T_VERBOSITY_TUNER_DETAIL       = 225
	T_VERBOSITY_TUNER_ALL          = 226
	T_VERBOSITY_MPIDEV_BASIC       = 227
	T_VERBOSITY_MPIDEV_DETAIL      = 228
	T_VERBOSITY_MPIDEV_ALL         = 229
	T_BIND_NO_OBJECT               = 9700
	T_BIND_MPI_COMM                = 9701
	T_BIND_MPI_DATATYPE            = 9702
	T_BIND_MPI_ERRHANDLER          = 9703
	T_BIND_MPI_FILE                = 9704
	T_BIND_MPI_GROUP               = 9705
	T_BIND_MPI_OP                  = 9706
	T_BIND_MPI_REQUEST             = 9707
	T_BIND_MPI_WIN                 = 9708
	T_BIND_MPI_MESSAGE             = 9709
	T_BIND_MPI_INFO                = 9710
	T_BIND_MPI_SESSION             = 9711
	T_SCOPE_CONSTANT               = 60438
	T_SCOPE_READONLY               = 60439
	T_SCOPE_LOCAL                  = 60440
	T_SCOPE_GROUP                  = 60441
	T_SCOPE_GROUP_EQ               = 60442
	T_SCOPE_ALL                    = 60443
	T_SCOPE_ALL_EQ                 = 60444
	T_PVAR_CLASS_STATE             = 240
	T_PVAR_CLASS_LEVEL             = 241
	T_PVAR_CLASS_SIZE              = 242
	T_PVAR_CLASS_PERCENTAGE        = 243
	T_PVAR_CLASS_HIGHWATERMARK     = 244
	T_PVAR_CLASS_LOWWATERMARK      = 245
	T_PVAR_CLASS_COUNTER           = 246
	T_PVAR_CLASS_AGGREGATE         = 247
	T_PVAR_CLASS_TIMER             = 248
	T_PVAR_CLASS_GENERIC           = 249
	T_CB_REQUIRE_NONE              = 0
	T_CB_REQUIRE_MPI_RESTRICTED    = 1
	T_CB_REQUIRE_THREAD_SAFE       = 2
	T_CB_REQUIRE_ASYNC_SIGNAL_SAFE = 3
	T_SOURCE_ORDERED               = 0
	T_SOURCE_UNORDERED             = 1
	T_ERR_MEMORY                   = 59
	T_ERR_NOT_INITIALIZED          = 60
	T_ERR_CANNOT_INIT              = 61
	T_ERR_INVALID_INDEX            = 62
	T_ERR_INVALID_ITEM             = 63
	T_ERR_INVALID_HANDLE           = 64
	T_ERR_OUT_OF_HANDLES           = 65
	T_ERR_OUT_OF_SESSIONS          = 66
	T_ERR_INVALID_SESSION          = 67
	T_ERR_CVAR_SET_NOT_NOW         = 68
	T_ERR_CVAR_SET_NEVER           = 69
	T_ERR_PVAR_NO_STARTSTOP        = 70
	T_ERR_PVAR_NO_WRITE            = 71
	T_ERR_PVAR_NO_ATOMIC           = 72
	T_ERR_INVALID_NAME             = 73
	T_ERR_INVALID                  = 74
	T_ERR_NOT_SUPPORTED            = 78
	T_ERR_NOT_ACCESSIBLE           = 79
	COMM_NULL                      = 0x04000000
	COMM_WORLD                     = 0x44000000
	COMM_SELF                      = 0x44000001
	GROUP_NULL                     = 0x08000000
	GROUP_EMPTY                    = 0x48000000
	DATATYPE_NULL                  = 0x0c000000
	REAL2                          = 0x0c000000
	COMPLEX4                       = 0x0c000000
	INTEGER16                      = 0x0c000000
	LONG_LONG                      = 0x4c000809
	C_FLOAT_COMPLEX                = 0x4c000840
	ERRHANDLER_NULL                = 0x14000000
	ERRORS_ARE_FATAL               = 0x54000000
	ERRORS_RETURN                  = 0x54000001
	ERRORS_ABORT                   = 0x54000003
	OP_NULL                        = 0x18000000
	MAX                            = 0x58000001
	MIN                            = 0x58000002
	SUM                            = 0x58000003
	PROD                           = 0x58000004
	LAND                           = 0x58000005
	BAND                           = 0x58000006
	LOR                            = 0x58000007
	BOR                            = 0x58000008
	LXOR                           = 0x58000009
	BXOR                           = 0x5800000a
	MINLOC                         = 0x5800000b
	MAXLOC                         = 0x5800000c
	REPLACE                        = 0x5800000d
	NO_OP                          = 0x5800000e
	INFO_NULL                      = 0x1c000000
	INFO_ENV                       = 0x5c000001
	WIN_NULL                       = 0x20000000
	REQUEST_NULL                   = 0x2c000000
	MESSAGE_NULL                   = 0x2c000000
	MESSAGE_NO_PROC                = 0x6c000000
	SESSION_NULL                   = 0x38000000
	FILE_NULL                      = 0
	BOTTOM                         = 0
	IN_PLACE                       = -1
	BUFFER_AUTOMATIC               = -2
	STATUS_IGNORE                  = 1
	STATUSES_IGNORE                = 1
	ERRCODES_IGNORE                = 0
	ARGV_NULL                      = 0
	ARGVS_NULL                     = 0
	NULL_COPY_FN                   = 0
	COMM_NULL_COPY_FN              = 0
	TYPE_NULL_COPY_FN              = 0
	WIN_NULL_COPY_FN               = 0
	NULL_DELETE_FN                 = 0
	COMM_NULL_DELETE_FN            = 0
	TYPE_NULL_DELETE_FN            = 0
	WIN_NULL_DELETE_FN             = 0
	CONVERSION_FN_NULL             = 0
	CONVERSION_FN_NULL_C           = 0
	T_ENUM_NULL                    = 0
	T_CVAR_HANDLE_NULL             = 0
	T_PVAR_HANDLE_NULL             = 0
	T_PVAR_SESSION_NULL            = 0
	BYTE                           = 0x4c00010d
	PACKED                         = 0x4c00010f
	CHARACTER                      = 0x4c00011a
	WCHAR                          = 0x4c00040e
	REAL16                         = 0x4c00102b
	COMPLEX32                      = 0x4c00202c
	LB                             = 0x4c000010
	UB                             = 0x4c000011
	CHAR                           = 0x4c000101
	SIGNED_CHAR                    = 0x4c000118
	SHORT                          = 0x4c000203
	INT                            = 0x4c000405
	LONG                           = 0x4c000807
	LONG_LONG_INT                  = 0x4c000809
	INT8_T                         = 0x4c000137
	INT16_T                        = 0x4c000238
	INT32_T                        = 0x4c000439
	INT64_T                        = 0x4c00083a
	AINT                           = 0x4c000843
	OFFSET                         = 0x4c000844
	COUNT                          = 0x4c000845
	INTEGER                        = 0x4c00041b
	INTEGER1                       = 0x4c00012d
	INTEGER2                       = 0x4c00022f
	INTEGER4                       = 0x4c000430
	INTEGER8                       = 0x4c000831
	LOGICAL                        = 0x4c00041d
	UNSIGNED_CHAR                  = 0x4c000102
	UNSIGNED_SHORT                 = 0x4c000204
	UNSIGNED                       = 0x4c000406
	UNSIGNED_LONG                  = 0x4c000808
	UNSIGNED_LONG_LONG             = 0x4c000819
	UINT8_T                        = 0x4c00013b
	UINT16_T                       = 0x4c00023c
	UINT32_T                       = 0x4c00043d
	UINT64_T                       = 0x4c00083e
	C_BOOL                         = 0x4c00013f
	CXX_BOOL                       = 0x4c000133
	FLOAT                          = 0x4c00040a
	DOUBLE                         = 0x4c00080b
	LONG_DOUBLE                    = 0x4c00100c
	REAL                           = 0x4c00041c
	DOUBLE_PRECISION               = 0x4c00081f
	REAL4                          = 0x4c000427
	REAL8                          = 0x4c000829
	C_COMPLEX                      = 0x4c000840
	C_DOUBLE_COMPLEX               = 0x4c001041
	C_LONG_DOUBLE_COMPLEX          = 0x4c002042
	CXX_FLOAT_COMPLEX              = 0x4c000834
	CXX_DOUBLE_COMPLEX             = 0x4c001035
	CXX_LONG_DOUBLE_COMPLEX        = 0x4c002036
	COMPLEX                        = 0x4c00081e
	DOUBLE_COMPLEX                 = 0x4c001022
	COMPLEX8                       = 0x4c000828
	COMPLEX16                      = 0x4c00102a
	FLOAT_INT                      = 0x8c000000
	DOUBLE_INT                     = 0x8c000001
	LONG_INT                       = 0x8c000002
	SHORT_INT                      = 0x8c000003
	LONG_DOUBLE_INT                = 0x8c000004
	TWO_INT                        = 0x4c000816
	TWO_INTEGER                    = 0x4c000820
	TWO_REAL                       = 0x4c000821
	TWO_DOUBLE_PRECISION           = 0x4c001023
	ERR_BUFFER                     = 1
	ERR_COUNT                      = 2
	ERR_TYPE                       = 3
	ERR_TAG                        = 4
	ERR_COMM                       = 5
	ERR_RANK                       = 6
	ERR_ROOT                       = 7
	ERR_GROUP                      = 8
	ERR_OP                         = 9
	ERR_TOPOLOGY                   = 10
	ERR_DIMS                       = 11
	ERR_ARG                        = 12
	ERR_UNKNOWN                    = 13
	ERR_TRUNCATE                   = 14
	ERR_OTHER                      = 15
	ERR_INTERN                     = 16
	ERR_IN_STATUS                  = 17
	ERR_PENDING                    = 18
	ERR_REQUEST                    = 19
	ERR_ACCESS                     = 20
	ERR_AMODE                      = 21
	ERR_BAD_FILE                   = 22
	ERR_CONVERSION                 = 23
	ERR_DUP_DATAREP                = 24
	ERR_FILE_EXISTS                = 25
	ERR_FILE_IN_USE                = 26
	ERR_FILE                       = 27
	ERR_INFO                       = 28
	ERR_INFO_KEY                   = 29
	ERR_INFO_VALUE                 = 30
	ERR_INFO_NOKEY                 = 31
	ERR_IO                         = 32
	ERR_NAME                       = 33
	ERR_NO_MEM                     = 34
	ERR_NOT_SAME                   = 35
	ERR_NO_SPACE                   = 36
	ERR_NO_SUCH_FILE               = 37
	ERR_PORT                       = 38
	ERR_QUOTA                      = 39
	ERR_READ_ONLY                  = 40
	ERR_SERVICE                    = 41
	ERR_SPAWN                      = 42
	ERR_UNSUPPORTED_DATAREP        = 43
	ERR_UNSUPPORTED_OPERATION      = 44
	ERR_WIN                        = 45
	ERR_BASE                       = 46
	ERR_LOCKTYPE                   = 47
	ERR_KEYVAL                     = 48
	ERR_RMA_CONFLICT               = 49
	ERR_RMA_SYNC                   = 50
	ERR_SIZE                       = 51
	ERR_DISP                       = 52
	ERR_ASSERT                     = 53
	ERR_RMA_RANGE                  = 55
	ERR_RMA_ATTACH                 = 56
	ERR_RMA_SHARED                 = 57
	ERR_RMA_FLAVOR                 = 58
	ERR_SESSION                    = 75
	ERR_PROC_ABORTED               = 76
	ERR_VALUE_TOO_LARGE            = 77
	ERR_ERRHANDLER                 = 80
)

// Datatypes lists the predefined datatypes.
var Datatypes = []Datatype{
	{"MPI_BYTE", BYTE, Opaque},
	{"MPI_PACKED", PACKED, Opaque},
	{"MPI_CHARACTER", CHARACTER, Opaque},
	{"MPI_WCHAR", WCHAR, Opaque},
	{"MPI_REAL16", REAL16, Opaque},
	{"MPI_COMPLEX32", COMPLEX32, Opaque},
	{"MPI_LB", LB, Opaque},
	{"MPI_UB", UB, Opaque},
	{"MPI_CHAR", CHAR, Char},
	{"MPI_SIGNED_CHAR", SIGNED_CHAR, Signed},
	{"MPI_SHORT", SHORT, Signed},
	{"MPI_INT", INT, Signed},
	{"MPI_LONG", LONG, Signed},
	{"MPI_LONG_LONG_INT", LONG_LONG_INT, Signed},
	{"MPI_INT8_T", INT8_T, Signed},
	{"MPI_INT16_T", INT16_T, Signed},
	{"MPI_INT32_T", INT32_T, Signed},
	{"MPI_INT64_T", INT64_T, Signed},
	{"MPI_AINT", AINT, Signed},
	{"MPI_OFFSET", OFFSET, Signed},
	{"MPI_COUNT", COUNT, Signed},
	{"MPI_INTEGER", INTEGER, Signed},
	{"MPI_INTEGER1", INTEGER1, Signed},
	{"MPI_INTEGER2", INTEGER2, Signed},
	{"MPI_INTEGER4", INTEGER4, Signed},
	{"MPI_INTEGER8", INTEGER8, Signed},
	{"MPI_LOGICAL", LOGICAL, Signed},
	{"MPI_UNSIGNED_CHAR", UNSIGNED_CHAR, Unsigned},
	{"MPI_UNSIGNED_SHORT", UNSIGNED_SHORT, Unsigned},
	{"MPI_UNSIGNED", UNSIGNED, Unsigned},
	{"MPI_UNSIGNED_LONG", UNSIGNED_LONG, Unsigned},
	{"MPI_UNSIGNED_LONG_LONG", UNSIGNED_LONG_LONG, Unsigned},
	{"MPI_UINT8_T", UINT8_T, Unsigned},
	{"MPI_UINT16_T", UINT16_T, Unsigned},
	{"MPI_UINT32_T", UINT32_T, Unsigned},
	{"MPI_UINT64_T", UINT64_T, Unsigned},
	{"MPI_C_BOOL", C_BOOL, Bool},
	{"MPI_CXX_BOOL", CXX_BOOL, Bool},
	{"MPI_FLOAT", FLOAT, Float},
	{"MPI_DOUBLE", DOUBLE, Float},
	{"MPI_LONG_DOUBLE", LONG_DOUBLE, Float},
	{"MPI_REAL", REAL, Float},
	{"MPI_DOUBLE_PRECISION", DOUBLE_PRECISION, Float},
	{"MPI_REAL4", REAL4, Float},
	{"MPI_REAL8", REAL8, Float},
	{"MPI_C_COMPLEX", C_COMPLEX, Complex},
	{"MPI_C_DOUBLE_COMPLEX", C_DOUBLE_COMPLEX, Complex},
	{"MPI_C_LONG_DOUBLE_COMPLEX", C_LONG_DOUBLE_COMPLEX, Complex},
	{"MPI_CXX_FLOAT_COMPLEX", CXX_FLOAT_COMPLEX, Complex},
	{"MPI_CXX_DOUBLE_COMPLEX", CXX_DOUBLE_COMPLEX, Complex},
	{"MPI_CXX_LONG_DOUBLE_COMPLEX", CXX_LONG_DOUBLE_COMPLEX, Complex},
	{"MPI_COMPLEX", COMPLEX, Complex},
	{"MPI_DOUBLE_COMPLEX", DOUBLE_COMPLEX, Complex},
	{"MPI_COMPLEX8", COMPLEX8, Complex},
	{"MPI_COMPLEX16", COMPLEX16, Complex},
	{"MPI_FLOAT_INT", FLOAT_INT, Pair},
	{"MPI_DOUBLE_INT", DOUBLE_INT, Pair},
	{"MPI_LONG_INT", LONG_INT, Pair},
	{"MPI_SHORT_INT", SHORT_INT, Pair},
	{"MPI_LONG_DOUBLE_INT", LONG_DOUBLE_INT, Pair},
	{"MPI_2INT", TWO_INT, Pair},
	{"MPI_2INTEGER", TWO_INTEGER, Pair},
	{"MPI_2REAL", TWO_REAL, Pair},
	{"MPI_2DOUBLE_PRECISION", TWO_DOUBLE_PRECISION, Pair},
}

// ErrorClasses describes the predefined error classes, by number.
var ErrorClasses = map[int]ErrorClass{
	ERR_BUFFER:                {"MPI_ERR_BUFFER", "invalid buffer"},
	ERR_COUNT:                 {"MPI_ERR_COUNT", "invalid count"},
	ERR_TYPE:                  {"MPI_ERR_TYPE", "invalid datatype"},
	ERR_TAG:                   {"MPI_ERR_TAG", "invalid tag"},
	ERR_COMM:                  {"MPI_ERR_COMM", "invalid communicator"},
	ERR_RANK:                  {"MPI_ERR_RANK", "invalid rank"},
	ERR_ROOT:                  {"MPI_ERR_ROOT", "invalid root"},
	ERR_GROUP:                 {"MPI_ERR_GROUP", "invalid group"},
	ERR_OP:                    {"MPI_ERR_OP", "invalid operation"},
	ERR_TOPOLOGY:              {"MPI_ERR_TOPOLOGY", "invalid topology"},
	ERR_DIMS:                  {"MPI_ERR_DIMS", "invalid dimensions"},
	ERR_ARG:                   {"MPI_ERR_ARG", "invalid argument"},
	ERR_UNKNOWN:               {"MPI_ERR_UNKNOWN", "unknown error"},
	ERR_TRUNCATE:              {"MPI_ERR_TRUNCATE", "message truncated"},
	ERR_OTHER:                 {"MPI_ERR_OTHER", "other error"},
	ERR_INTERN:                {"MPI_ERR_INTERN", "internal error"},
	ERR_IN_STATUS:             {"MPI_ERR_IN_STATUS", "the error is in a status"},
	ERR_PENDING:               {"MPI_ERR_PENDING", "the request is pending"},
	ERR_REQUEST:               {"MPI_ERR_REQUEST", "invalid request"},
	ERR_ACCESS:                {"MPI_ERR_ACCESS", "permission denied"},
	ERR_AMODE:                 {"MPI_ERR_AMODE", "invalid access mode"},
	ERR_BAD_FILE:              {"MPI_ERR_BAD_FILE", "invalid file name"},
	ERR_CONVERSION:            {"MPI_ERR_CONVERSION", "data conversion failed"},
	ERR_DUP_DATAREP:           {"MPI_ERR_DUP_DATAREP", "the data representation is defined already"},
	ERR_FILE_EXISTS:           {"MPI_ERR_FILE_EXISTS", "the file exists"},
	ERR_FILE_IN_USE:           {"MPI_ERR_FILE_IN_USE", "the file is in use"},
	ERR_FILE:                  {"MPI_ERR_FILE", "invalid file handle"},
	ERR_INFO:                  {"MPI_ERR_INFO", "invalid info object"},
	ERR_INFO_KEY:              {"MPI_ERR_INFO_KEY", "invalid info key"},
	ERR_INFO_VALUE:            {"MPI_ERR_INFO_VALUE", "invalid info value"},
	ERR_INFO_NOKEY:            {"MPI_ERR_INFO_NOKEY", "no such info key"},
	ERR_IO:                    {"MPI_ERR_IO", "input or output failed"},
	ERR_NAME:                  {"MPI_ERR_NAME", "no such service name"},
	ERR_NO_MEM:                {"MPI_ERR_NO_MEM", "out of memory"},
	ERR_NOT_SAME:              {"MPI_ERR_NOT_SAME", "the ranks' calls differ"},
	ERR_NO_SPACE:              {"MPI_ERR_NO_SPACE", "no space left"},
	ERR_NO_SUCH_FILE:          {"MPI_ERR_NO_SUCH_FILE", "no such file"},
	ERR_PORT:                  {"MPI_ERR_PORT", "invalid port"},
	ERR_QUOTA:                 {"MPI_ERR_QUOTA", "quota exceeded"},
	ERR_READ_ONLY:             {"MPI_ERR_READ_ONLY", "the file is read-only"},
	ERR_SERVICE:               {"MPI_ERR_SERVICE", "invalid service name"},
	ERR_SPAWN:                 {"MPI_ERR_SPAWN", "spawning failed"},
	ERR_UNSUPPORTED_DATAREP:   {"MPI_ERR_UNSUPPORTED_DATAREP", "unsupported data representation"},
	ERR_UNSUPPORTED_OPERATION: {"MPI_ERR_UNSUPPORTED_OPERATION", "unsupported operation"},
	ERR_WIN:                   {"MPI_ERR_WIN", "invalid window"},
	ERR_BASE:                  {"MPI_ERR_BASE", "invalid base address"},
	ERR_LOCKTYPE:              {"MPI_ERR_LOCKTYPE", "invalid lock type"},
	ERR_KEYVAL:                {"MPI_ERR_KEYVAL", "invalid keyval"},
	ERR_RMA_CONFLICT:          {"MPI_ERR_RMA_CONFLICT", "conflicting accesses to a window"},
	ERR_RMA_SYNC:              {"MPI_ERR_RMA_SYNC", "wrong synchronization of a window"},
	ERR_SIZE:                  {"MPI_ERR_SIZE", "invalid size"},
	ERR_DISP:                  {"MPI_ERR_DISP", "invalid displacement"},
	ERR_ASSERT:                {"MPI_ERR_ASSERT", "invalid assertion"},
	ERR_RMA_RANGE:             {"MPI_ERR_RMA_RANGE", "the target is outside the window"},
	ERR_RMA_ATTACH:            {"MPI_ERR_RMA_ATTACH", "the memory cannot be attached"},
	ERR_RMA_SHARED:            {"MPI_ERR_RMA_SHARED", "the memory cannot be shared"},
	ERR_RMA_FLAVOR:            {"MPI_ERR_RMA_FLAVOR", "the window has the wrong flavor"},
	ERR_SESSION:               {"MPI_ERR_SESSION", "invalid session"},
	ERR_PROC_ABORTED:          {"MPI_ERR_PROC_ABORTED", "a process has failed"},
	ERR_VALUE_TOO_LARGE:       {"MPI_ERR_VALUE_TOO_LARGE", "the value is too large"},
	ERR_ERRHANDLER:            {"MPI_ERR_ERRHANDLER", "invalid error handler"},
}
