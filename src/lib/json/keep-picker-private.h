/* Finds the values at several pointers in one pass, where a look-up for each would read the text
 * again. */

#pragma once

#include "json/keep-scanner-private.h"

#define KEEP_MAX_PICKS 64

typedef struct _KeepPicker KeepPicker;

KeepPicker *keep_picker_new (void);
void keep_picker_free (KeepPicker *self);
void keep_picker_add (KeepPicker *self, const char *pointer, guint pick);
gboolean keep_picker_read (const KeepPicker *self, KeepScanner *scanner, KeepJson *picked);
void keep_picker_peek (const KeepPicker *self, const KeepScanner *scanner, KeepJson *picked);
const KeepPicker *keep_picker_find (const KeepPicker *self, KeepJson key, gssize index);
gboolean keep_picker_takes_whole (const KeepPicker *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepPicker, keep_picker_free)

/* Whether the member @key is called @name, which has @length bytes. */
static inline gboolean
keep_key_is (KeepJson key, const char *name, gsize length)
{
  if (key.length == length + 2)
    return key.text[1] == name[0] || length == 0 ? memcmp (key.text + 1, name, length) == 0 : FALSE;
  return key.length > length + 2 && memchr (key.text, '\\', key.length) != NULL &&
         keep_json_is_string (key, name);
}
