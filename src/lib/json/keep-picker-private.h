/* Finds the values at several pointers in one pass, where a look-up for each would read the text
 * again. */

#pragma once

#include "json/keep-scanner-private.h"

#define KEEP_MAX_PICKS 64

typedef struct _KeepPicker KeepPicker;

KeepPicker *keep_picker_new (void);
void keep_picker_free (KeepPicker *self);
void keep_picker_add (KeepPicker *self, const char *pointer, guint pick);
gboolean keep_picker_read (const KeepPicker *self,
                           KeepScanner *scanner,
                           KeepJson *picked,
                           gboolean *has_others);
void keep_picker_peek (const KeepPicker *self, const KeepScanner *scanner, KeepJson *picked);
const KeepPicker *keep_picker_find (const KeepPicker *self, KeepJson key, gssize index);
gboolean keep_picker_takes_whole (const KeepPicker *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepPicker, keep_picker_free)

/* Whether the member @key is called @name, which has @length bytes. */
static inline gboolean
keep_key_is (KeepJson key, const char *name, gsize length)
{
  gsize i = 0;

  while (i < length && key.text[i + 1] == name[i] && name[i] != '\\' && name[i] != '"')
    i++;
  if (key.text[i + 1] == '\\')
    return keep_json_is_string (key, name);
  return i == length && key.length == length + 2;
}
