#pragma once

#include "edit/keep-form.h"

#define KEEP_MOST_FORM_ROWS 64
/* Suggestions and models come from no more records than this, of each kind. */
#define KEEP_MOST_SAMPLED 5000

/* A form that is being made. Pointers are within its subject. */
typedef struct
{
  GArray *controls;
  KeepProfile *profile;
  KeepJson root;
  const char *part;
  KeepKind kind;
} KeepForm;

/* keep-form.c */
KeepControl *
keep_form_add (KeepForm *form, KeepControlType type, const char *label, const char *pointer);
KeepControl *keep_form_add_in (
    KeepForm *form, KeepControlType type, const char *label, const char *parent, const char *name);

/* keep-form-inventory.c */
void keep_form_add_inventories (KeepForm *form);

/* keep-form-input.c */
char *keep_form_parse_text (const char *old, const char *text);

/* keep-form-stacks.c */
gboolean keep_transaction_submit_stack (KeepTransaction *self,
                                        KeepHandle handle,
                                        const KeepControl *control,
                                        const char *text,
                                        GError **error);

/* Whether @pointer lies within what @parent names. */
static inline gboolean
keep_pointer_is_within (const char *pointer, const char *parent)
{
  return g_str_has_prefix (pointer, parent) && pointer[strlen (parent)] == '/';
}
