#pragma once

#include "widgets/keep-editor.h"

/* A dialog that asks for one or two texts, and perhaps a yes or no. All but the first label may be
 * NULL. */
typedef struct
{
  const char *title;
  const char *accept_label;
  const char *description;
  const char *labels[2];
  const char *texts[2];
  const char *switch_label;
} KeepPrompt;

/* On failure the dialog stays open, and shows the error. */
typedef gboolean (*KeepPromptFunc) (gpointer owner,
                                    const char *const *texts,
                                    gboolean is_on,
                                    GError **error);

void keep_prompt_show (gpointer owner, const KeepPrompt *prompt, KeepPromptFunc func);
gboolean keep_prompt_refuse (GError **error, const char *message);
