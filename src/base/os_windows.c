// The manifest makes UTF-8 the code page, so arguments and the C runtime's paths need no
// conversion.
#include "base/os_windows.h"

#include "base/os.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <io.h>
#include <signal.h>
#include <stdio.h>
#include <unknwn.h>
#include <winternl.h>

enum { LONGEST_PATH = 32768 };

const char OS_STDIN_URL[] = "fd:";

static UINT console_code_page;

static void restore_console(void) {
    SetConsoleOutputCP(console_code_page);
}

// Bytes pass unchanged, and a program without a console can still print.
static void prepare_streams(void) {
    _set_fmode(_O_BINARY);
    FILE *streams[] = {stdin, stdout, stderr};
    for (int i = 0; i < 3; i++) {
        if (_fileno(streams[i]) < 0) freopen("NUL", i ? "w" : "r", streams[i]);
        _setmode(_fileno(streams[i]), _O_BINARY);
    }
    setvbuf(stderr, NULL, _IONBF, 0);
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    if (GetConsoleMode(errors, &mode))
        SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    console_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) atexit(restore_console);
}

// The manifest asks for paths of over 260 characters, but gets them only where an administrator
// has allowed it. This is the flag that it would set; Go's runtime sets it in the same way.
static void allow_long_paths(void) {
    enum { IS_LONG_PATH_AWARE = 0x80 };
    PROCESS_BASIC_INFORMATION process;
    if (NtQueryInformationProcess(GetCurrentProcess(), ProcessBasicInformation, &process,
                                  sizeof process, NULL) == 0)
        process.PebBaseAddress->Reserved2[0] |= IS_LONG_PATH_AWARE;
}

char *os_stop_event_name(DWORD process) {
    return g_strdup_printf("Local\\curlfield-stop-%lu", process);
}

static void CALLBACK heed_stop(void *context G_GNUC_UNUSED, BOOLEAN is_late G_GNUC_UNUSED) {
    raise(SIGTERM);
}

void os_start(void) {
    SetErrorMode(SEM_FAILCRITICALERRORS); // no dialog for a card reader without a card
    prepare_streams();
    allow_long_paths();
    g_autofree char *name = os_stop_event_name(GetCurrentProcessId());
    HANDLE wait = NULL;
    RegisterWaitForSingleObject(&wait, CreateEventA(NULL, true, false, name), heed_stop, NULL,
                                INFINITE, WT_EXECUTEONLYONCE);
}

wchar_t *os_wide(const char *text) {
    return g_utf8_to_utf16(text, -1, NULL, NULL, NULL);
}

HANDLE os_open(const char *path, DWORD access) {
    g_autofree wchar_t *wide = os_wide(path);
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL); // or a folder
    return file == INVALID_HANDLE_VALUE ? NULL : file;
}

char *os_own_path(void) {
    g_autofree wchar_t *path = g_new0(wchar_t, LONGEST_PATH);
    GetModuleFileNameW(NULL, path, LONGEST_PATH);
    return g_utf16_to_utf8(path, -1, NULL, NULL, NULL);
}

char *os_real_path(const char *path) {
    HANDLE file = os_open(path, 0);
    if (!file) return NULL;
    g_autofree wchar_t *wide = g_new0(wchar_t, LONGEST_PATH);
    GetFinalPathNameByHandleW(file, wide, LONGEST_PATH, 0);
    CloseHandle(file);
    g_autofree char *real = g_utf16_to_utf8(wide, -1, NULL, NULL, NULL);
    if (!real || !*real) return g_canonicalize_filename(path, NULL); // some drives cannot tell
    // It begins \\?\C:\ or \\?\UNC\server\, which few other programs read.
    if (g_str_has_prefix(real, "\\\\?\\UNC\\")) return g_strconcat("\\", real + 7, NULL);
    return g_strdup(real + 4);
}

// The C runtime opens no file so that it can be deleted meanwhile.
int os_make_temporary(char *pattern) {
    int made = g_mkstemp(pattern);
    if (made < 0) return -1;
    _close(made);
    HANDLE file = os_open(pattern, GENERIC_READ | GENERIC_WRITE);
    if (file) return _open_osfhandle((intptr_t)file, 0);
    g_unlink(pattern);
    errno = EACCES;
    return -1;
}

bool os_sync_file(int descriptor) {
    return _commit(descriptor) == 0;
}

// A Windows pipe tells only at the next write that its reader has gone.
void os_exit_with_reader(void) {
}

size_t os_memory_bytes(void) {
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    GlobalMemoryStatusEx(&memory);
    return memory.ullTotalPhys;
}

void os_limit_memory(size_t bytes) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY,
        .ProcessMemoryLimit = bytes,
    };
    static HANDLE job; // a process cannot leave one, so there is only one
    if (!job) AssignProcessToJobObject(job = CreateJobObjectA(NULL, NULL), GetCurrentProcess());
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

HANDLE os_children_job(void) {
    static HANDLE job;
    if (g_once_init_enter_pointer(&job))
        g_once_init_leave_pointer(&job, CreateJobObjectA(NULL, NULL));
    return job;
}

void com_release(void *variable) {
    IUnknown *object = g_steal_pointer((IUnknown **)variable);
    if (object) IUnknown_Release(object);
}
