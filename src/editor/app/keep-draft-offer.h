#pragma once

#include "widgets/keep-editor.h"

typedef void (*KeepRecoverFunc) (GtkWindow *window, KeepDraft *draft);

void keep_offer_drafts (GtkWindow *window, KeepRecoverFunc recover);
