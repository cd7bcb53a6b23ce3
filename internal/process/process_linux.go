package process

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// tick is the unit of the times in /proc, the same on every architecture that Go supports.
const tick = 10 * time.Millisecond

// Stat describes a running process.
func Stat(pid int) (Info, error) {
	data, err := readProc(pid, "stat")
	if err != nil {
		return Info{}, err
	}
	// The name is in brackets, and may hold brackets and spaces of its own.
	open, end := bytes.IndexByte(data, '('), bytes.LastIndexByte(data, ')')
	fields := strings.Fields(string(data[end+1:]))
	if open < 0 || end < open || len(fields) < 20 || fields[0] == "Z" {
		return Info{}, fmt.Errorf("process %d has ended", pid)
	}
	number := func(i int) int {
		n, _ := strconv.Atoi(fields[i])
		return n
	}
	var uptime unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_BOOTTIME, &uptime); err != nil {
		return Info{}, err
	}
	age := time.Duration(uptime.Nano()) - time.Duration(number(19))*tick
	return Info{
		Name: string(data[open+1 : end]), Parent: number(1), Terminal: number(4), Foreground: number(5),
		Started: time.Now().Add(-age), Stopped: fields[0] == "T",
	}, nil
}

// CommandOf returns the arguments and the environment that a process was started with.
func CommandOf(pid int) (Command, error) {
	args, argsErr := readProc(pid, "cmdline")
	vars, varsErr := readProc(pid, "environ")
	if err := errors.Join(argsErr, varsErr); err != nil {
		return Command{}, err
	}
	if len(vars) == 0 {
		return Command{}, fmt.Errorf("process %d has no environment", pid)
	}
	return Command{Args: split(args), Env: split(vars)}, nil
}

// Children returns the processes that a process's main thread started.
func Children(pid int) []int {
	data, _ := readProc(pid, "task/"+strconv.Itoa(pid)+"/children")
	var children []int
	for field := range strings.FieldsSeq(string(data)) {
		if child, err := strconv.Atoi(field); err == nil {
			children = append(children, child)
		}
	}
	return children
}

func split(data []byte) []string {
	return strings.Split(strings.TrimRight(string(data), "\x00"), "\x00")
}

func readProc(pid int, name string) ([]byte, error) {
	return os.ReadFile("/proc/" + strconv.Itoa(pid) + "/" + name)
}
