//go:build !linux && !darwin

package process

import "errors"

// Stat is not available on this system.
func Stat(int) (Info, error) { return Info{}, errors.ErrUnsupported }

// CommandOf is not available on this system.
func CommandOf(int) (Command, error) { return Command{}, errors.ErrUnsupported }

// Children is not available on this system.
func Children(int) []int { return nil }
