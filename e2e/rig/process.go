package rig

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Process is a live process of a world.
type Process struct {
	PID  int
	Args []string
}

// Processes lists what runs in the world now, detached daemons included. It is empty outside Linux.
func (w *World) Processes() []Process {
	parents, run := parents(), os.Getppid()
	if os.Getenv(openVar) != "" {
		run = os.Getpid()
	}
	var found []Process
	for pid := range parents {
		// Only this run's descendants are looked at. Those of this world carry its folder in HOME, PATH or TMPDIR.
		if descends(parents, pid, run) && strings.Contains(procFile(pid, "environ"), w.Dir+"/") {
			args := strings.Split(strings.TrimRight(procFile(pid, "cmdline"), "\x00"), "\x00")
			found = append(found, Process{PID: pid, Args: args})
		}
	}
	return found
}

// Kill ends a process at once.
func (p Process) Kill() {
	if process, err := os.FindProcess(p.PID); err == nil {
		_ = process.Kill() // it may have ended by itself
		_ = process.Release()
	}
}

func (w *World) endProcesses() {
	w.Eventually("the world's processes to end", func() bool {
		left := w.Processes()
		for _, process := range left {
			process.Kill()
		}
		return len(left) == 0
	})
}

// parents maps each pid to its parent's.
func parents() map[int]int {
	parents := map[int]int{}
	dirs, _ := filepath.Glob("/proc/[0-9]*")
	for _, dir := range dirs {
		pid, _ := strconv.Atoi(filepath.Base(dir))
		stat := procFile(pid, "stat")
		if fields := strings.Fields(stat[strings.LastIndex(stat, ")")+1:]); len(fields) > 1 {
			parents[pid], _ = strconv.Atoi(fields[1])
		}
	}
	return parents
}

func descends(parents map[int]int, pid, ancestor int) bool {
	for pid = parents[pid]; pid != 0; pid = parents[pid] {
		if pid == ancestor {
			return true
		}
	}
	return false
}

// procFile is empty for a process that has ended.
func procFile(pid int, name string) string {
	data, _ := os.ReadFile(filepath.Join("/proc", strconv.Itoa(pid), name))
	return string(data)
}
