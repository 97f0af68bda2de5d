; A per-user installer. It is given VERSION, ICON, OUTPUT, TREE (the files), KILOBYTES, REMOVAL (a
; script that deletes just those files) and TYPES (a script that names each type that opens).
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor lzma
Name curlfield
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\curlfield"

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\curlfield"
!define APPLICATION "Software\Classes\Applications\curlfield.exe"
!define FILE_CLASS "Software\Classes\curlfield.file"
!define APP_PATH "Software\Microsoft\Windows\CurrentVersion\App Paths\curlfield.exe"
!define DESKTOP "Control Panel\Desktop"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName curlfield
VIAddVersionKey FileDescription "curlfield setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!include MUI2.nsh
!include LogicLib.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\curlfield.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro tell_explorer
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)' ; SHCNE_ASSOCCHANGED
!macroend

Section
  ; An earlier version's files go first.
  ReadRegStr $0 HKCU "${LISTING}" InstallLocation
  ${If} $0 == $INSTDIR
    ExecWait '"$INSTDIR\uninstall.exe" /S /UPGRADE _?=$INSTDIR'
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${TREE}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\curlfield.lnk" "$INSTDIR\curlfield.exe"
  CreateShortcut "$SMPROGRAMS\curlfield screensaver.lnk" "$SYSDIR\rundll32.exe" \
      'desk.cpl,InstallScreenSaver $INSTDIR\curlfield.scr' "$INSTDIR\curlfield.scr"

  ; "Open with" offers it; only takes open in it by themselves.
  WriteRegStr HKCU "${APP_PATH}" "" "$INSTDIR\curlfield.exe"
  WriteRegStr HKCU "${APPLICATION}\shell\open\command" "" '"$INSTDIR\curlfield.exe" -- "%1"'
  WriteRegStr HKCU "${FILE_CLASS}\shell\open\command" "" '"$INSTDIR\curlfield.exe" -- "%1"'
  !macro type EXTENSION
    WriteRegStr HKCU "${APPLICATION}\SupportedTypes" ".${EXTENSION}" ""
    WriteRegStr HKCU "Software\Classes\.${EXTENSION}\OpenWithProgids" curlfield.file ""
  !macroend
  !include "${TYPES}"
  !macroundef type
  WriteRegStr HKCU "${FILE_CLASS}" "" "curlfield file"
  WriteRegStr HKCU "Software\Classes\.take" "" curlfield.file
  !insertmacro tell_explorer

  WriteRegStr HKCU "${LISTING}" DisplayName curlfield
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\curlfield.exe"
  WriteRegStr HKCU "${LISTING}" Publisher "The curlfield authors"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

!include FileFunc.nsh

; The user's looks and settings stay, and so does any other file in the folder.
Section Uninstall
  Delete "$INSTDIR\uninstall.exe"
  !include "${REMOVAL}"
  ClearErrors
  ${GetOptions} $CMDLINE /UPGRADE $0
  ${IfNot} ${Errors}
    Return
  ${EndIf}
  Delete "$SMPROGRAMS\curlfield.lnk"
  Delete "$SMPROGRAMS\curlfield screensaver.lnk"
  ReadRegStr $0 HKCU "${DESKTOP}" SCRNSAVE.EXE
  ${If} $0 != ""
  ${AndIfNot} ${FileExists} $0
    DeleteRegValue HKCU "${DESKTOP}" SCRNSAVE.EXE
  ${EndIf}
  !macro type EXTENSION
    DeleteRegValue HKCU "Software\Classes\.${EXTENSION}\OpenWithProgids" curlfield.file
  !macroend
  !include "${TYPES}"
  DeleteRegKey HKCU "Software\Classes\.take"
  DeleteRegKey HKCU "${APPLICATION}"
  DeleteRegKey HKCU "${FILE_CLASS}"
  DeleteRegKey HKCU "${APP_PATH}"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro tell_explorer
SectionEnd
