#include "config.h"

#include "json/keep-json-private.h"
#include "json/keep-picker-private.h"

/* A tree with a node for each step of the pointers. */
struct _KeepPicker
{
  char *name;
  gsize length;
  gssize index;
  guint64 own;    /* the picks that are this very value, a bit for each */
  guint64 within; /* those, and the ones inside it */
  KeepPicker *child;
  KeepPicker *next;
};

KeepPicker *
keep_picker_new (void)
{
  return g_new0 (KeepPicker, 1);
}

void
keep_picker_free (KeepPicker *self)
{
  if (self == NULL)
    return;
  keep_picker_free (self->child);
  keep_picker_free (self->next);
  g_free (self->name);
  g_free (self);
}

/* The value at @pointer will go to that place of the results. A NULL pointer adds nothing. */
void
keep_picker_add (KeepPicker *self, const char *pointer, guint pick)
{
  g_autofree char *name = pointer != NULL ? keep_json_pointer_next (&pointer) : NULL;
  KeepPicker **child = &self->child;
  gsize index;

  if (pointer == NULL)
    return;
  self->within |= G_GUINT64_CONSTANT (1) << pick;
  if (name == NULL)
    {
      self->own |= G_GUINT64_CONSTANT (1) << pick;
      return;
    }
  while (*child != NULL && !g_str_equal ((*child)->name, name))
    child = &(*child)->next;
  if (*child == NULL)
    *child = g_memdup2 (&(KeepPicker){ g_strdup (name), strlen (name),
                                       keep_json_parse_index (name, &index) ? (gssize) index : -1 },
                        sizeof (KeepPicker));
  keep_picker_add (*child, pointer, pick);
}

/* The part of the picker for the member @key or, without a key, for that element; else NULL. */
const KeepPicker *
keep_picker_find (const KeepPicker *self, KeepJson key, gssize index)
{
  const KeepPicker *child = self->child;

  while (child != NULL && !(key.text != NULL ? keep_key_is (key, child->name, child->length)
                                             : child->index == index))
    child = child->next;
  return child;
}

gboolean
keep_picker_takes_whole (const KeepPicker *self)
{
  return self->own != 0;
}

/* Fills @picked from the value at the cursor. @missing, unless NULL, has a bit for each pick that
 * is still wanted, and reading stops once none is. Returns whether it passed over any item. */
static gboolean
pick (const KeepPicker *self, KeepScanner *scanner, KeepJson *picked, guint64 *missing)
{
  const char *start = scanner->at;
  char opener = keep_scanner_peek (scanner);
  KeepJson key = KEEP_JSON_NONE;
  KeepJson value;
  gboolean has_others = FALSE;

  if (self->child == NULL || (opener != '{' && opener != '['))
    keep_scanner_read_value (scanner, &value);
  else if (keep_scanner_enter (scanner))
    for (gssize i = 0; opener == '{' ? keep_scanner_next_member (scanner, i == 0, &key)
                                     : keep_scanner_next_element (scanner, i == 0);
         i++)
      {
        const KeepPicker *child = keep_picker_find (self, key, i);

        if (child != NULL)
          has_others |= pick (child, scanner, picked, missing);
        else
          keep_scanner_read_value (scanner, &value);
        has_others |= child == NULL;
        if (missing != NULL && *missing == 0)
          return has_others;
      }

  for (guint64 own = scanner->fault == NULL ? self->own : 0; own != 0; own &= own - 1)
    picked[__builtin_ctzll (own)] = (KeepJson){ start, scanner->at - start };
  if (missing != NULL)
    *missing &= ~self->within;
  return has_others;
}

static void
clear_picks (const KeepPicker *self, KeepJson *picked)
{
  for (guint64 within = self->within; within != 0; within &= within - 1)
    picked[__builtin_ctzll (within)] = KEEP_JSON_NONE;
}

/* Moves over the value at the cursor. It sets only its own places of @picked. @has_others is set if
 * the value has more than is picked, and else left as it is. */
gboolean
keep_picker_read (const KeepPicker *self,
                  KeepScanner *scanner,
                  KeepJson *picked,
                  gboolean *has_others)
{
  clear_picks (self, picked);
  *has_others |= pick (self, scanner, picked, NULL);
  return scanner->fault == NULL;
}

/* As keep_picker_read(), but leaves the cursor where it is, and reads no further than it must. */
void
keep_picker_peek (const KeepPicker *self, const KeepScanner *scanner, KeepJson *picked)
{
  KeepScanner ahead = *scanner;
  guint64 missing = self->within;

  clear_picks (self, picked);
  if (missing != 0)
    pick (self, &ahead, picked, &missing);
}
