package rig_test

import (
	"net"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"earmark/e2e/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Run(m.Run)) }

func TestWorldSeesNothingOfTheMachine(t *testing.T) {
	t.Setenv("MACHINE_SECRET", "1")
	w := rig.New(t)
	if env := w.Run("env"); strings.Contains(env, "MACHINE_SECRET") || !strings.Contains(env, "HOME="+w.Home) {
		t.Errorf("the environment is:\n%s", env)
	}
	w.Install() // skips where agents would not run
	interfaces, err := net.Interfaces()
	if err != nil {
		t.Fatal(err)
	}
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0 {
			t.Errorf("interface %s is up", i.Name)
		}
	}
}

func TestWorldEndsItsOwnDaemonsOnly(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("listing processes needs Linux")
	}
	t.Parallel()
	daemon := func(w *rig.World) int {
		pid, _ := strconv.Atoi(w.Run("sh", "-c", "setsid sleep 600 >/dev/null 2>&1 & echo $!"))
		w.Eventually("the daemon to be listed", func() bool {
			return slices.ContainsFunc(w.Processes(), func(p rig.Process) bool { return p.PID == pid })
		})
		return pid
	}
	alive := func(pid int) bool {
		args, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/cmdline")
		return len(args) > 0
	}
	neighbour, ended := daemon(rig.New(t)), 0
	t.Run("world", func(t *testing.T) { ended = daemon(rig.New(t)) })
	if alive(ended) || !alive(neighbour) {
		t.Errorf("alive: the ended world's daemon %v, its neighbour's %v", alive(ended), alive(neighbour))
	}
}
