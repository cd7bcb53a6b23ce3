// Empty does nothing. What it costs is the floor under every Go process.
package main

func main() {}
