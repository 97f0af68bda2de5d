// GLib's way of starting programs drops empty arguments, opens consoles, and ties no child to us.
#include "platform/process.h"

#include "base/os_windows.h"

enum { INPUT_STREAM, OUTPUT_STREAM, ERROR_STREAM, STREAMS };
enum { PIPE_BYTES = 1 << 20, MOST_AT_ONCE = 1 << 30 };

// Statuses that begin so are the system's, for a crash. A killed child gets that of Ctrl+C.
static const DWORD CRASH_STATUS = 0xC0000000;

struct Process {
    HANDLE handle;
    HANDLE job; // holds it and all that it starts, and kills them when it closes; else NULL
    bool is_asked;
    HANDLE pipes[STREAMS]; // our ends; else NULL
};

static void close_handle(HANDLE *handle) {
    if (*handle) CloseHandle(g_steal_pointer(handle));
}

// These three return the child's end, or NULL.
static HANDLE copy_of(HANDLE handle) {
    HANDLE self = GetCurrentProcess(), copy = NULL;
    DuplicateHandle(self, handle, self, &copy, 0, false, DUPLICATE_SAME_ACCESS);
    return copy;
}

static HANDLE open_pipe(Process *process, int stream) {
    HANDLE ends[2];
    if (!CreatePipe(&ends[0], &ends[1], NULL, PIPE_BYTES)) return NULL;
    process->pipes[stream] = ends[stream == INPUT_STREAM];
    return ends[stream != INPUT_STREAM];
}

static HANDLE open_stream(Process *process, int stream, ChildOptions options) {
    ChildInput input = stream == INPUT_STREAM ? options.input : CHILD_INPUT_PIPE;
    HANDLE ours = GetStdHandle(STD_INPUT_HANDLE);
    bool can_share = GetFileType(ours) == FILE_TYPE_PIPE || GetFileType(ours) == FILE_TYPE_DISK;
    if (options.ending == CHILD_STAYS || (input == CHILD_INPUT_OURS && !can_share))
        input = CHILD_INPUT_NONE;
    switch (input) {
    case CHILD_INPUT_PIPE: return open_pipe(process, stream);
    case CHILD_INPUT_FILE: return os_open(options.input_path, GENERIC_READ);
    case CHILD_INPUT_OURS: return copy_of(ours);
    default: return os_open("NUL", GENERIC_READ | GENERIC_WRITE);
    }
}

// As the C runtime splits it again: backslashes are doubled only where a quote follows them.
static char *command_line(const char *const *arguments) {
    GString *line = g_string_new(NULL);
    for (; *arguments; arguments++) {
        g_string_append(line, line->len ? " \"" : "\"");
        for (const char *at = *arguments; *at; at++) {
            char after = at[strspn(at, "\\")];
            if (*at == '"' || (*at == '\\' && (after == '"' || !after)))
                g_string_append_c(line, '\\');
            g_string_append_c(line, *at);
        }
        g_string_append_c(line, '"');
    }
    return g_string_free(line, false);
}

static HANDLE create_job(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    HANDLE job = CreateJobObjectA(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

// Returns 0, or why it failed. The child inherits only `streams`, whatever other threads have open.
static DWORD spawn(Process *process, const char *program, const char *const *arguments,
                   HANDLE streams[STREAMS]) {
    for (int i = 0; i < STREAMS; i++)
        SetHandleInformation(streams[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SIZE_T list_bytes = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &list_bytes);
    g_autofree LPPROC_THREAD_ATTRIBUTE_LIST list = g_malloc(list_bytes);
    InitializeProcThreadAttributeList(list, 1, 0, &list_bytes);
    UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams,
                              STREAMS * sizeof *streams, NULL, NULL);
    STARTUPINFOEXW start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                             .hStdInput = streams[INPUT_STREAM],
                             .hStdOutput = streams[OUTPUT_STREAM],
                             .hStdError = streams[ERROR_STREAM]},
                            list};
    g_autofree char *line = command_line(arguments);
    g_autofree wchar_t *wide_program = os_wide(program), *wide_line = os_wide(line);
    PROCESS_INFORMATION made = {0};
    DWORD flags = DETACHED_PROCESS | CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT;
    bool is_made = CreateProcessW(wide_program, wide_line, NULL, NULL, true, flags, NULL, NULL,
                                  &start.StartupInfo, &made);
    DWORD cause = is_made ? 0 : GetLastError();
    DeleteProcThreadAttributeList(list);
    if (!is_made) return cause;
    process->handle = made.hProcess;
    if (process->job) {
        AssignProcessToJobObject(os_children_job(), made.hProcess);
        AssignProcessToJobObject(process->job, made.hProcess);
    }
    ResumeThread(made.hThread);
    CloseHandle(made.hThread);
    return 0;
}

Process *process_start(const char *program, const char *const *arguments, ChildOptions options,
                       GError **error) {
    Process *process = g_new(Process, 1);
    *process = (Process){.job = options.ending == CHILD_STAYS ? NULL : create_job(),
                         .is_asked = options.ending == CHILD_IS_ASKED};
    HANDLE streams[STREAMS] = {0};
    // A script would be run by cmd, which reads commands into its arguments.
    DWORD cause =
        g_regex_match_simple("\\.(bat|cmd)$", program, G_REGEX_CASELESS, 0) ? ERROR_BAD_FORMAT : 0;
    for (int i = 0; i < STREAMS && !cause; i++)
        if (!(streams[i] = open_stream(process, i, options))) cause = GetLastError();
    if (!cause) cause = spawn(process, program, arguments, streams);
    for (int i = 0; i < STREAMS; i++) close_handle(&streams[i]);
    if (!cause) return process;
    process_free(process);
    g_autofree char *words = g_win32_error_message((int)cause);
    (void)error_fail(error, "cannot start %s: %s", arguments[0], words);
    return NULL;
}

gssize process_read(Process *process, ProcessPipe pipe, void *into, size_t most, bool may_wait) {
    HANDLE stream = process->pipes[pipe == PROCESS_OUTPUT ? OUTPUT_STREAM : ERROR_STREAM];
    DWORD count = 0;
    while (count == 0) { // an empty write is not the end
        if (!may_wait && PeekNamedPipe(stream, NULL, 0, NULL, &count, NULL) && !count) return -1;
        if (!ReadFile(stream, into, (DWORD)MIN(most, MOST_AT_ONCE), &count, NULL)) return 0;
    }
    return count;
}

bool process_write(Process *process, const void *data, size_t bytes) {
    DWORD count = 0;
    for (size_t done = 0; done < bytes; done += count)
        if (!WriteFile(process->pipes[INPUT_STREAM], (const char *)data + done,
                       (DWORD)MIN(bytes - done, PIPE_BYTES), &count, NULL))
            return false;
    return true;
}

// Only a program of ours can be asked, and only once it has begun.
void process_stop(Process *process) {
    g_autofree char *name = os_stop_event_name(GetProcessId(process->handle));
    HANDLE event = process->is_asked ? OpenEventA(EVENT_MODIFY_STATE, false, name) : NULL;
    if (event)
        SetEvent(event);
    else if (process->job)
        TerminateJobObject(process->job, STATUS_CONTROL_C_EXIT);
    close_handle(&event);
}

bool process_wait(Process *process, GError **error) {
    close_handle(&process->pipes[INPUT_STREAM]);
    DWORD status = 0;
    WaitForSingleObject(process->handle, INFINITE);
    GetExitCodeProcess(process->handle, &status);
    TerminateJobObject(process->job, STATUS_CONTROL_C_EXIT);
    bool has_crashed = (status & 0xF0000000) == CRASH_STATUS;
    if (!has_crashed)
        return status == 0 || error_fail(error, "stopped with status %d", (int)status);
    g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "was ended by Windows (code %#lx)",
                status);
    return false;
}

void process_free(Process *process) {
    for (int i = 0; i < STREAMS; i++) close_handle(&process->pipes[i]);
    close_handle(&process->handle);
    close_handle(&process->job);
    g_free(process);
}
