/* Many changes to one text, made at once, with every other byte copied. */

#pragma once

#include "json/keep-json.h"

typedef struct _KeepSplices KeepSplices;

KeepSplices *keep_splices_new (KeepJson root);
void keep_splices_free (KeepSplices *self);
gboolean keep_splices_is_empty (const KeepSplices *self);
char *keep_splices_apply (KeepSplices *self, KeepJson whole);

void keep_splices_replace (KeepSplices *self, KeepJson span, const char *text);
void
keep_splices_set_member (KeepSplices *self, KeepJson object, const char *name, const char *json);

/* A list or an object is named by its opening bracket, and an item by the start of its value. A new
 * item is spaced like its neighbours. */
void keep_splices_remove (KeepSplices *self, const char *container, const char *item);
void keep_splices_insert (
    KeepSplices *self, const char *container, const char *before, KeepJson key, const char *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepSplices, keep_splices_free)

/* keep-spacing.c */

/* The white space of a list or an object. */
typedef struct
{
  char *opening;
  char *separator; /* with its comma */
  char *closing;
  char *colon;
} KeepSpacing;

KeepSpacing keep_spacing_read (const KeepSpacing *outer, KeepJson model, KeepJson container);
void keep_spacing_clear (KeepSpacing *self);
void
keep_spacing_append_item (const KeepSpacing *self, GString *out, KeepJson value, KeepJson model);
char *keep_json_dup_spaced_like (const char *value, KeepJson model);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepSpacing, keep_spacing_clear)
