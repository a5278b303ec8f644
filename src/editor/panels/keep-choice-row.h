#pragma once

#include "widgets/keep-editor.h"

/* @is_final is FALSE while a text is being typed. */
typedef void (*KeepChoiceFunc) (gpointer owner, gboolean is_final);

GtkWidget *keep_choice_row_new (const KeepRepairNote *note,
                                KeepRepairChoices *choices,
                                KeepChoiceFunc changed,
                                gpointer owner);
