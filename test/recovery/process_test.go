//go:build unix

package recovery

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/cqlgen/cqlgen/internal/launch"
)

// A process is `cqlgen run`, in a process group with the JVM that it may start.
type process struct {
	*job
	cmd              *exec.Cmd
	stdout, messages strings.Builder
	ended            chan struct{}
	// inherited is the newest checkpoint of earlier runs.
	inherited string
}

// command runs in the job's folder, with relative paths and no state folder.
func (j *job) command(flags ...string) *exec.Cmd {
	j.t.Helper()
	command, err := buildCommand()
	must(j.t, err)
	cmd := exec.Command(command, slices.Concat([]string{"run", "--target", j.target, j.query}, j.args("", flags))...)
	// The runs are too short to repay the JVM's optimizing compiler.
	cmd.Dir, cmd.Env = j.dir, append(os.Environ(), "CQLGEN_JAVA_OPTS=-XX:TieredStopAtLevel=1")
	return cmd
}

// start starts the job with its state folder.
func (j *job) start(flags ...string) *process {
	j.t.Helper()
	return j.launch(j.command(slices.Concat(withState, flags)...))
}

func (j *job) launch(cmd *exec.Cmd) *process {
	j.t.Helper()
	p := &process{job: j, cmd: cmd, ended: make(chan struct{}), inherited: j.newest()}
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = &p.stdout, &p.messages, &syscall.SysProcAttr{Setpgid: true}
	must(j.t, cmd.Start())
	hang := time.AfterFunc(patience, func() { p.signal(syscall.SIGKILL) })
	go func() {
		_ = cmd.Wait() // The status tells. This waits for the JVM too, which holds the pipes.
		hang.Stop()
		close(p.ended)
	}()
	j.t.Cleanup(func() {
		p.signal(syscall.SIGKILL)
		<-p.ended
	})
	return p
}

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

func (p *process) signal(signal syscall.Signal) {
	if !p.hasEnded() {
		_ = syscall.Kill(-p.cmd.Process.Pid, signal) // It fails only if they have ended meanwhile.
	}
}

// killed is the status of a process that a signal has ended.
const killed = -1

func (p *process) wait() result {
	p.t.Helper()
	<-p.ended
	r := p.result(p.cmd.ProcessState.ExitCode(), p.messages.String())
	r.stdout = p.stdout.String()
	return r
}

func (p *process) kill() result {
	p.t.Helper()
	p.signal(syscall.SIGKILL)
	return p.wait()
}

// until returns when something has happened, or the process has ended.
func (p *process) until(happened func() bool) {
	for !p.hasEnded() && !happened() {
		// Storm takes seconds to its first checkpoint, and to look often would take a core from it.
		if p.target == launch.Storm && p.newest() == p.inherited {
			time.Sleep(10 * time.Millisecond)
		}
		time.Sleep(200 * time.Microsecond)
	}
}

// await is until for something that must happen.
func (p *process) await(what string, happened func() bool) {
	p.t.Helper()
	if p.until(happened); !happened() {
		p.wait().failf("waited in vain for %s", what)
	}
}

// freezeWhile stops the process at a moment when a fleeting condition holds, unless it ends first.
func (p *process) freezeWhile(holds func() bool) {
	for !p.hasEnded() {
		p.until(holds)
		p.signal(syscall.SIGSTOP)
		if time.Sleep(5 * time.Millisecond); holds() {
			return
		}
		p.signal(syscall.SIGCONT)
	}
}

// crashEarly kills a job of a few hundred events after about 150. A rehearsal takes its checkpoints by the
// count of events, so even so short a run has some in its middle.
func (j *job) crashEarly(flags ...string) *job {
	j.t.Helper()
	const checkpoints, attempts = 52, 20
	for range attempts {
		p := j.start(append(flags, "--rehearse-recovery", "--checkpoint-every", "5ms")...)
		p.until(func() bool { return j.newest() >= checkpointName(checkpoints) && len(j.checkpoints()) == 2 })
		r := p.kill()
		if r.status != killed && r.status != 0 {
			r.failf("want a run that can be killed")
		}
		if r.status == killed && j.newest() <= checkpointName(checkpoints+2) && len(j.checkpoints()) == 2 {
			return j
		}
		must(j.t, os.RemoveAll(j.path("state")))
	}
	j.t.Fatalf("none of %d runs was killed in time", attempts)
	return nil
}

func checkpointName(number int) string { return fmt.Sprintf("state/checkpoint-%010d", number) }
