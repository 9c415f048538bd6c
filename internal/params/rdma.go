package params

import "strconv"

// The RDMA transport. It sets up its connections over TCP, with that transport's
// interfaces, ports and timeouts.
var (
	RDMAProvider = choice("btl_rdma_provider", []string{"auto", "verbs", "soft"},
		"verbs drives a device, and needs a program built with -tags verbs; soft emulates one, on one host. "+
			"auto takes verbs where it works, and soft only if btl names rdma.")
	RDMADevice = declare(Info{"btl_rdma_device", "", "a device's name, such as mlx5_0",
		"The device to use; empty takes the first with an active port."}, func(text string) (string, bool) { return text, true })
	RDMAPort     = integer("btl_rdma_port", 0, 0, 255, "The device's port; 0 takes the first that is active.")
	RDMAGIDIndex = integer("btl_rdma_gid_index", -1, -1, 255, "The port's GID; -1 prefers RoCE v2 over IPv4.")
	RDMAMTU      = declare(Info{"btl_rdma_mtu", "0", "0, 256, 512, 1024, 2048 or 4096", "The longest packet; 0 takes the port's."},
		func(text string) (int, bool) {
			n, err := strconv.Atoi(text)
			return n, err == nil && (n == 0 || 256 <= n && n <= 4096 && n&(n-1) == 0)
		})

	RDMAEagerLimit = size("btl_rdma_eager_limit", 16<<10, 64, 512<<10,
		"Longest message that is sent over RDMA without waiting for its receive, and the size of its fragments.")
	RDMACredits  = integer("btl_rdma_credits", 16, 2, 1024, "Frames that one rank may have on their way to another.")
	RDMAGetLimit = size("btl_rdma_get_limit", 0, 0, 1<<30,
		"Longest RDMA read; longer ranges are put instead. 0 means the device's limit.")
	RDMAGetAlignment = size("btl_rdma_get_alignment", 0, 0, 1<<20,
		"An RDMA read's addresses and length must be multiples of this, or the range is put instead. 0 allows any.")
	RDMAMaxPinned = size("btl_rdma_max_pinned", 0, 0, 1<<50,
		"Most memory that a rank keeps registered; beyond it, messages are copied. 0 means 1GiB, or ulimit -l if that is lower.")
)
