#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): pipe2, F_SETPIPE_SZ
#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3, PIPE_BYTES = 1 << 20 };

struct Process {
    pid_t id; // also its group's. It is reaped only when freed, so that no other can take the id
    int stop_signal;
    int pipes[STREAMS]; // our ends, by the number of its stream; else -1
};

static void close_stream(int *stream) {
    if (*stream >= 0) close(*stream);
    *stream = -1;
}

// Both return the child's end, or -1.
static int open_pipe(Process *process, int stream) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return -1;
    if (stream != STDERR_FILENO) fcntl(ends[0], F_SETPIPE_SZ, PIPE_BYTES); // if the system allows
    process->pipes[stream] = ends[stream == STDIN_FILENO];
    return ends[stream != STDIN_FILENO];
}

static int open_stream(Process *process, int stream, ChildOptions options) {
    ChildInput input = stream == STDIN_FILENO ? options.input : CHILD_INPUT_PIPE;
    if (options.ending == CHILD_STAYS) input = CHILD_INPUT_NONE;
    switch (input) {
    case CHILD_INPUT_PIPE: return open_pipe(process, stream);
    case CHILD_INPUT_FILE: return open(options.input_path, O_RDONLY | O_CLOEXEC);
    case CHILD_INPUT_OURS: return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STREAMS);
    default: return open("/dev/null", O_RDWR | O_CLOEXEC);
    }
}

// Runs in the parent's memory, so it makes only system calls. Returns why it failed.
static int become(const char *program, const char *const *arguments, const int streams[STREAMS],
                  int stop_signal, pid_t parent) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, stop_signal);
    if (getppid() != parent) return ESRCH; // it has died already
    for (int stream = 0; stream < STREAMS; stream++) {
        dup2(streams[stream], stream);
        fcntl(stream, F_SETFD, 0); // dup2 leaves that out if the two are the same
    }
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    execv(program, (char *const *)arguments);
    return errno;
}

// posix_spawn cannot tie a child to its parent, and fork's copy of a large process costs a frame.
// Returns 0, or why it failed.
static int spawn(Process *process, const char *program, const char *const *arguments,
                 const int streams[STREAMS]) {
    volatile int cause = 0;
    pid_t parent = getpid();
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    pid_t id = vfork();
    if (id == 0) {
        cause = become(program, arguments, streams, process->stop_signal, parent);
        _exit(EXIT_FAILURE);
    }
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    process->id = id;
    return id < 0 ? errno : cause;
}

Process *process_start(const char *program, const char *const *arguments, ChildOptions options,
                       GError **error) {
    static const int signals[] = {
        [CHILD_IS_KILLED] = SIGKILL, [CHILD_IS_ASKED] = SIGTERM, [CHILD_STAYS] = 0};
    Process *process = g_new(Process, 1);
    *process = (Process){.stop_signal = signals[options.ending], .pipes = {-1, -1, -1}};
    int streams[STREAMS] = {-1, -1, -1}, cause = 0;
    for (int i = 0; i < STREAMS && !cause; i++)
        if ((streams[i] = open_stream(process, i, options)) < 0) cause = errno;
    if (!cause) cause = spawn(process, program, arguments, streams);
    for (int i = 0; i < STREAMS; i++) close_stream(&streams[i]);
    if (!cause) return process;
    if (process->id > 0) process_wait(process, NULL);
    process_free(process);
    (void)error_fail(error, "cannot start %s: %s", arguments[0], g_strerror(cause));
    return NULL;
}

gssize process_read(Process *process, ProcessPipe pipe, void *into, size_t most, bool may_wait) {
    int stream = process->pipes[pipe == PROCESS_OUTPUT ? STDOUT_FILENO : STDERR_FILENO];
    if (!may_wait && poll(&(struct pollfd){.fd = stream, .events = POLLIN}, 1, 0) < 1) return -1;
    ssize_t count = TEMP_FAILURE_RETRY(read(stream, into, most));
    return MAX(count, 0);
}

bool process_write(Process *process, const void *data, size_t bytes) {
    for (size_t done = 0; done < bytes;) {
        ssize_t count = TEMP_FAILURE_RETRY(
            write(process->pipes[STDIN_FILENO], (const char *)data + done, bytes - done));
        if (count < 0) return false;
        done += (size_t)count;
    }
    return true;
}

// Its whole group, in case the program is a script around the real one.
void process_stop(Process *process) {
    kill(-process->id, process->stop_signal);
}

bool process_wait(Process *process, GError **error) {
    close_stream(&process->pipes[STDIN_FILENO]);
    siginfo_t end = {.si_code = CLD_EXITED};
    if (TEMP_FAILURE_RETRY(waitid(P_PID, (id_t)process->id, &end, WEXITED | WNOWAIT)) == 0)
        kill(-process->id, SIGKILL);
    if (end.si_code == CLD_EXITED)
        return end.si_status == 0 || error_fail(error, "stopped with status %d", end.si_status);
    g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "was ended by a signal (%s)",
                g_strsignal(end.si_status));
    return false;
}

void process_free(Process *process) {
    if (process->id > 0) waitpid(process->id, NULL, WNOHANG);
    for (int i = 0; i < STREAMS; i++) close_stream(&process->pipes[i]);
    g_free(process);
}
