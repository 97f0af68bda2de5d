#include "dialog/choose.h"

#include "base/os_windows.h"

#include <shobjidl.h>
#include <stdio.h>

static void print_path(IShellItemArray *items, DWORD index) {
    com_auto(IShellItem) item = NULL;
    wchar_t *wide = NULL;
    if (FAILED(IShellItemArray_GetItemAt(items, index, &item)) ||
        FAILED(IShellItem_GetDisplayName(item, SIGDN_FILESYSPATH, &wide)))
        return;
    g_autofree char *path = g_utf16_to_utf8(wide, -1, NULL, NULL, NULL);
    if (path) puts(path);
    CoTaskMemFree(wide);
}

bool choose_files(const char *title, bool takes_several, GError **error) {
    CoInitializeEx(NULL, COINIT_APARTMENTTHREADED);
    com_auto(IFileOpenDialog) dialog = NULL;
    if (FAILED(CoCreateInstance(&CLSID_FileOpenDialog, NULL, CLSCTX_INPROC_SERVER,
                                &IID_IFileOpenDialog, com_out(dialog))))
        return error_fail(error, "Windows gave no file dialog; drop the file on the window");
    g_autofree wchar_t *wide_title = os_wide(title);
    IFileOpenDialog_SetTitle(dialog, wide_title);
    IFileOpenDialog_SetOptions(dialog, FOS_FORCEFILESYSTEM | FOS_FILEMUSTEXIST | FOS_PATHMUSTEXIST |
                                           (takes_several ? FOS_ALLOWMULTISELECT : 0));
    com_auto(IShellItemArray) items = NULL;
    DWORD count = 0;
    if (SUCCEEDED(IFileOpenDialog_Show(dialog, NULL)) &&
        SUCCEEDED(IFileOpenDialog_GetResults(dialog, &items)))
        IShellItemArray_GetCount(items, &count);
    for (DWORD i = 0; i < count; i++) print_path(items, i);
    return true;
}
