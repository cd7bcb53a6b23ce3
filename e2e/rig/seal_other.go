//go:build !linux

package rig

import "errors"

func runSealed() (int, error) { return 0, errors.New("network namespaces need Linux") }

func raiseLoopback() error { return nil }
