package launch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/cqlgen/cqlgen/codegen"
	"github.com/cqlgen/cqlgen/goruntime/flags"
)

const copyDependencies = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"

// quickStart suits a JVM that lives for seconds: it halves the processor time of a small job.
var quickStart = []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"}

var (
	dependencyElement = regexp.MustCompile(`(?s)<dependency>.*?</dependency>`)
	collectorOption   = regexp.MustCompile(`-XX:\+Use\w+GC\b`)
	heapOption        = regexp.MustCompile(`-Xm[xsn]|-XX:\w*(HeapSize|NewSize|NewRatio|RAM)`)
)

// findJavaTool prefers JAVA_HOME, as Maven does.
func findJavaTool(name string) (string, error) {
	if home := os.Getenv("JAVA_HOME"); home != "" {
		if path, err := exec.LookPath(filepath.Join(home, "bin", name)); err == nil {
			return path, nil
		}
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("the %s command is neither on PATH nor in JAVA_HOME, and the Storm target needs it; "+
			"install a JDK for Java 17 or later, or use --target=go", name)
	}
	return path, nil
}

// withoutTestDependencies leaves a pom whose every dependency is needed to run.
func withoutTestDependencies(pom []byte) []byte {
	return dependencyElement.ReplaceAllFunc(pom, func(dependency []byte) []byte {
		if bytes.Contains(dependency, []byte("<scope>test</scope>")) {
			return nil
		}
		return dependency
	})
}

// fetchJars copies the jars, so that cleaning Maven's repository does not break the cache.
func (t *stormToolchain) fetchJars(ctx context.Context, pom []byte, stormVersion, scope, dir string) error {
	if _, err := findMaven(); err != nil {
		return err
	}
	notify(t.progress, "first build: fetching Storm and its libraries with Maven, which can take a few minutes")
	work, err := t.cache.scratch()
	if err != nil {
		return err
	}
	defer work.discard()
	if err := os.WriteFile(work.path("pom.xml"), pom, 0o644); err != nil {
		return err
	}
	args := []string{copyDependencies, "-DincludeScope=" + scope, "-DoutputDirectory=" + dir}
	if stormVersion != "" {
		args = append(args, "-Dstorm.version="+stormVersion)
	}
	return runMaven(ctx, "fetch Storm with Maven", work.dir, args...)
}

func findMaven() (string, error) {
	maven, err := exec.LookPath("mvn")
	if err != nil {
		return "", errors.New("the mvn command is not on PATH, and the Storm target needs it to fetch Storm; " +
			"install Maven from https://maven.apache.org, or use --target=go")
	}
	return maven, nil
}

func runMaven(ctx context.Context, task, dir string, args ...string) error {
	maven, err := findMaven()
	if err != nil {
		return err
	}
	cmd := exec.Command(maven, append([]string{"--batch-mode", "--quiet", "-Dstyle.color=never"}, args...)...)
	cmd.Dir, cmd.Env = dir, javaEnvironment()
	return runTool(ctx, task, cmd)
}

func (t *stormToolchain) javac(ctx context.Context, task string, sources []codegen.File, classPath, dir string, options ...string) error {
	javac, err := findJavaTool("javac")
	if err != nil {
		return err
	}
	work, err := t.cache.scratch()
	if err != nil {
		return err
	}
	defer work.discard()
	var list []byte
	for _, source := range sources {
		list = fmt.Appendln(list, source.Path)
	}
	if err := writeFiles(work.dir, append(sources, codegen.File{Path: "sources.txt", Content: list})); err != nil {
		return err
	}
	cmd := exec.Command(javac)
	for _, option := range unlessOverridden(quickStart, inheritedJavaOptions()) {
		cmd.Args = append(cmd.Args, "-J"+option)
	}
	cmd.Args = append(append(cmd.Args, options...), "--release", "17", "-encoding", "UTF-8", "-proc:none", "-nowarn", "-g",
		"-cp", classPath, "-d", dir, "@sources.txt")
	cmd.Dir, cmd.Env = work.dir, javaEnvironment()
	err = runTool(ctx, task, cmd)
	if err != nil && (strings.Contains(err.Error(), "release version 17") || strings.Contains(err.Error(), "flag: --release")) {
		return fmt.Errorf("%s is older than Java 17, which the Storm target needs; install a newer JDK, or set JAVA_HOME to one", javac)
	}
	return err
}

// throughputOptions suit a long run. Events die young, and a young generation that is free to grow only
// touches ever more fresh memory.
func throughputOptions() []string {
	options := []string{
		"-XX:+UseParallelGC", "-Xms512m", "-Xmn256m", "-XX:+UseCondCardMark",
		// What outlives two collections is state. Storm's classes alone would set off a full one.
		"-XX:MaxTenuringThreshold=1", "-XX:MetaspaceSize=128m",
		// The optimising compiler is for what runs for each event, not for each round or as Storm starts.
		"-XX:Tier4InvocationThreshold=250000", "-XX:Tier4CompileThreshold=250000",
		// A loop over a batch is soon entered again, so it is compiled once, with its method.
		"-XX:Tier4MinInvocationThreshold=4", "-XX:Tier4BackEdgeThreshold=2000000",
		// These loops wait for memory, and to unroll them only takes longer to compile.
		"-XX:LoopUnrollLimit=0", "-XX:LoopOptsCount=5", "-XX:-PartialPeelLoop", "-XX:-UseProfiledLoopPredicate",
	}
	// On AMD's processors the JVM would fetch new objects past the caches, though other stages soon read them.
	if runtime.GOARCH == "amd64" {
		options = append(options, "-XX:AllocatePrefetchInstr=3")
	}
	// The JVM prints a warning if it is asked for huge pages that the kernel does not give.
	if mode, err := os.ReadFile("/sys/kernel/mm/transparent_hugepage/enabled"); err == nil && !bytes.Contains(mode, []byte("[never]")) {
		options = append(options, "-XX:+UseTransparentHugePages")
	}
	return options
}

// crowdingOptions has a run with far more tasks than cores wait for its hot code to be compiled. Its tasks would
// otherwise leave Java's compiler no time, and so stay slow.
func crowdingOptions(args []string, cores int) []string {
	// The run itself reports a wrong flag.
	given, _ := flags.Parse(args)
	if tasks, _ := strconv.Atoi(given.Text(flags.Parallelism)); tasks < 2*cores {
		return nil
	}
	return []string{"-XX:CompileCommand=quiet", "-XX:CompileCommand=BackgroundCompilation,cqlgen.*::*,false"}
}

// javaOptions returns the options of a JVM that runs topologies. The user's come last, and so win.
func javaOptions(tuning []string, tempDir string) []string {
	own := os.Getenv("CQLGEN_JAVA_OPTS")
	always := []string{
		"-Djava.io.tmpdir=" + tempDir, "-XX:-UsePerfData",
		// Standard output is for results.
		"-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-Xlog:all=warning:stderr",
		// Newer JDKs warn of what Storm and SQLite do.
		"--enable-native-access=ALL-UNNAMED", "-Dsun.misc.unsafe.memory.access=allow",
	}
	return slices.Concat(always, unlessOverridden(tuning, own+" "+inheritedJavaOptions()), strings.Fields(own))
}

// inheritedJavaOptions returns the options that a JVM takes from the environment by itself.
func inheritedJavaOptions() string {
	return os.Getenv("JAVA_TOOL_OPTIONS") + " " + os.Getenv("JDK_JAVA_OPTIONS") + " " + os.Getenv("_JAVA_OPTIONS")
}

// unlessOverridden drops the options that would clash with the user's choice of collector or heap.
func unlessOverridden(options []string, chosen string) []string {
	return slices.DeleteFunc(slices.Clone(options), func(option string) bool {
		return collectorOption.MatchString(option) && collectorOption.MatchString(chosen) ||
			heapOption.MatchString(option) && heapOption.MatchString(chosen)
	})
}

// javaEnvironment sets a locale that every Linux has. In one that is missing or is not UTF-8, Java
// mangles the names of files and streams that are not ASCII.
func javaEnvironment() []string {
	if runtime.GOOS != "linux" {
		return os.Environ()
	}
	return append(os.Environ(), "LC_ALL=C.UTF-8")
}
