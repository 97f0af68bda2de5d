// What a bug report needs: the system, the graphics driver, and the programs that curlfield runs.
#pragma once

// Lines of "name: value". What does not work is a line too. It opens no camera, and names no file
// of the user's. Free with g_free.
char *diagnosis_text(void);
