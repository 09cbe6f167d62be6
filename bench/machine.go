package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
)

// describeMachine names the hardware and the tools, as far as the system tells.
func describeMachine() string {
	text := fmt.Sprintf("%d cores", runtime.NumCPU())
	cpuInfo, _ := os.ReadFile("/proc/cpuinfo")
	if model := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(cpuInfo); model != nil {
		text += " of " + string(model[1])
	}
	text += fmt.Sprintf(", %s/%s, %s", runtime.GOOS, runtime.GOARCH, runtime.Version())
	java, _ := exec.Command(javaCommand(), "-version").CombinedOutput()
	if version := regexp.MustCompile(`version "(.+?)"`).FindSubmatch(java); version != nil {
		text += ", Java " + string(version[1])
	}
	return text
}
