//go:build system

package system

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/test/system/internal/testbed"
)

// startUntilCleanup starts a command, and kills it at the end of the test.
func startUntilCleanup(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
}

func TestPrometheusScrapesAJobOnThreeHosts(t *testing.T) {
	t.Parallel()
	c, dir := testbed.NewCluster(t), t.TempDir()
	c.StartSSH()
	config := filepath.Join(dir, "prometheus.yml")
	if err := os.WriteFile(config, []byte("scrape_configs: [{job_name: gorun, scrape_interval: 1s, static_configs: [{targets: ['127.0.0.1:9400']}]}]"), 0o600); err != nil {
		t.Fatal(err)
	}
	startUntilCleanup(t, c.A.Command(testbed.Gorun(t), "-H", "a,b,c", "--metrics", "9400", testbed.Build(t, "./test/system/testdata/idle")))
	startUntilCleanup(t, c.A.Command("prometheus", "--config.file", config, "--storage.tsdb.path", dir, "--web.listen-address", "127.0.0.1:9090"))

	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	for out := []byte{}; !strings.Contains(string(out), "=> 3000 "); time.Sleep(500 * time.Millisecond) {
		if ctx.Err() != nil {
			t.Fatalf("Prometheus says %s", out)
		}
		out, _ = c.A.Command("promtool", "query", "instant", "http://127.0.0.1:9090", `sum(gorun_received_bytes_total{transport="tcp"})`).CombinedOutput()
	}
	check := fmt.Sprint("set -o pipefail; busybox wget -Y off -qO- http://127.0.0.1:9400/metrics | tee ", dir, "/page | promtool check metrics && test -s ", dir, "/page")
	testbed.MustRun(t, c.A.Command("bash", "-c", check))
}
