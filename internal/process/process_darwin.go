package process

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// stopped is SSTOP in <sys/proc.h>.
const stopped = 4

// Stat describes a running process.
func Stat(pid int) (Info, error) {
	p, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return Info{}, fmt.Errorf("process %d: %w", pid, err)
	}
	info := Info{
		Name: unix.ByteSliceToString(p.Proc.P_comm[:]), Parent: int(p.Eproc.Ppid), Foreground: int(p.Eproc.Tpgid),
		Started: time.Unix(p.Proc.P_starttime.Unix()), Stopped: p.Proc.P_stat == stopped,
	}
	if p.Eproc.Tdev != -1 {
		info.Terminal = int(p.Eproc.Tdev)
	}
	return info, nil
}

// CommandOf returns the arguments and the environment that a process was started with.
func CommandOf(pid int) (Command, error) {
	data, err := unix.SysctlRaw("kern.procargs2", pid)
	if err != nil {
		return Command{}, fmt.Errorf("process %d: %w", pid, err)
	}
	// An argument count, the program's path, padding, the arguments, the variables, an empty string.
	if len(data) > 4 {
		count := int(binary.NativeEndian.Uint32(data))
		_, rest, _ := strings.Cut(string(data[4:]), "\x00")
		if words := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00"); len(words) > count {
			if end := slices.Index(words[count:], ""); end > 0 {
				return Command{Args: words[:count], Env: words[count : count+end]}, nil
			}
		}
	}
	return Command{}, fmt.Errorf("process %d shows no environment", pid)
}

// Children returns the processes that a process started in its own group.
func Children(pid int) []int {
	group, err := unix.Getpgid(pid)
	if err != nil {
		return nil
	}
	members, _ := unix.SysctlKinfoProcSlice("kern.proc.pgrp", group)
	var children []int
	for i := range members {
		if int(members[i].Eproc.Ppid) == pid {
			children = append(children, int(members[i].Proc.P_pid))
		}
	}
	return children
}
