#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_APPLICATION (keep_application_get_type ())
G_DECLARE_FINAL_TYPE (KeepApplication, keep_application, KEEP, APPLICATION, AdwApplication)

KeepApplication *keep_application_new (void);
