// Meter runs a program, waits for it and for every process that it leaves in the
// background, and records their CPU time and the largest one's memory.
//
//	meter FOLDER PROGRAM [ARG...]
//
// The record is a file in FOLDER: empty at first, then "NANOSECONDS BYTES".
// It is a program of its own because a child's peak memory starts from its parent's.
package main

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func main() {
	if err := measure(os.Args[1], os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, "meter:", err)
		os.Exit(1)
	}
}

func measure(folder string, args []string) error {
	record, err := os.CreateTemp(folder, "")
	if err != nil {
		return err
	}
	defer record.Close()
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return err
	}
	program, err := syscall.ForkExec(args[0], args, &syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{0, 1, 2}})
	if err != nil {
		return err
	}
	var failure error
	for !errors.Is(err, syscall.ECHILD) {
		var status syscall.WaitStatus
		var ended int
		if ended, err = syscall.Wait4(-1, &status, 0, nil); ended == program && status != 0 {
			failure = fmt.Errorf("%s ended with status %#x", args[0], status)
		}
	}
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage); err != nil {
		return err
	}
	_, err = fmt.Fprintln(record, usage.Utime.Nano()+usage.Stime.Nano(), usage.Maxrss<<10)
	return errors.Join(failure, err)
}
