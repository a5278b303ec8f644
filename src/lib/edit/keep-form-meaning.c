/* What a value is called, and what it stands for, as far as its name and its look tell. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "base/keep-text.h"
#include "edit/keep-form-private.h"
#include "profile/keep-profile-private.h"
#include "query/keep-label.h"
#include "json/keep-json-private.h"

#define MOST_NAME_CHARACTERS 60

/* An object in a list goes by its name or type. */
static char *
dup_entry_label (const KeepFormBuilder *self, const char *pointer, const KeepJsonIter *item)
{
  static const char *const names[] = { "/name", "/Name", "/type", "/Type", "/id", "/Id", NULL };
  g_autofree char *list = keep_pointer_dup_parent (pointer);
  gboolean is_part = self->is_own &&
                     (g_str_has_suffix (list, "/entities") || g_str_has_suffix (list, "/children"));
  g_autofree char *name = NULL;
  g_autofree char *printable = NULL;

  if (*item->value.text == '{' && !self->is_in_secret)
    name = is_part ? keep_part_dup_title (&(KeepPart){ item->value, "", .profile = self->profile })
                   : keep_json_dup_first_text (item->value, names);
  if (name == NULL)
    return g_strdup_printf (_ ("Entry %'u"), (guint) item->index + 1);
  printable = keep_text_dup_printable (name, MOST_NAME_CHARACTERS);
  return g_strdup_printf ("%'u. %s", (guint) item->index + 1, printable);
}

/* @item, which may be NULL, is the value at @pointer. */
char *
keep_form_dup_label (KeepFormBuilder *self, const char *pointer, const KeepJsonIter *item)
{
  g_autofree char *name = keep_pointer_dup_last_step (pointer);

  if (self->style == KEEP_FORM_RAW)
    return keep_text_dup_printable (name, MOST_NAME_CHARACTERS);
  if (item != NULL && item->key.text == NULL)
    return dup_entry_label (self, pointer, item);
  return keep_pointer_dup_label (pointer, self->is_own);
}

/* Returns whether the control's value is the id of a record other than the subject. */
gboolean
keep_form_link_to_record (KeepFormBuilder *self, KeepControl *control)
{
  g_autofree char *title = NULL;
  const KeepPartRef *target =
      self->ids != NULL && !control->is_mixed && control->json_type > KEEP_JSON_BOOLEAN
          ? keep_id_index_find (self->ids, self->snapshot, control->text,
                                control->field != NULL ? control->field->to : NULL, &title)
          : NULL;

  if (target == NULL ||
      (control->value_type == KEEP_VALUE_PLAYER
           ? keep_handle_get_kind (target->handle) != KEEP_KIND_PLAYERS
           : target->handle == self->handle && g_str_equal (target->part, self->part.pointer)))
    return FALSE;
  control->target = (KeepPartRef){ target->handle, g_strdup (target->part) };
  control->target_name = g_steal_pointer (&title);
  return TRUE;
}

/* Has a number, a text or a null chosen from a list. @control may be NULL. */
void
keep_form_make_picker (KeepFormBuilder *self, KeepControl *control, KeepValueType type)
{
  if (control == NULL || control->type < KEEP_CONTROL_FIELD || control->is_secret ||
      control->type == KEEP_CONTROL_SWITCH || control->type == KEEP_CONTROL_JSON)
    return;
  control->type = KEEP_CONTROL_PICKER;
  control->value_type = type;
  g_clear_pointer (&control->target.part, g_free);
  g_clear_pointer (&control->target_name, g_free);
  control->target.handle = 0;
  if (control->json_type == KEEP_JSON_NULL)
    keep_control_take_text (control, g_strdup (""));
  if (type == KEEP_VALUE_PLAYER || type == KEEP_VALUE_RECORD)
    keep_form_link_to_record (self, control);
}

static gboolean
is_one_of (const char *word, const char *words)
{
  g_autofree char *spaced = g_strconcat (" ", word, " ", NULL);

  return strstr (words, spaced) != NULL;
}

/* The word that says what a name is of: "owner" in "ownerId", and in the list "owner_ids". */
static char *
dup_head_word (const char *pointer, gboolean *is_id)
{
  g_autofree char *list = *pointer != '\0' ? keep_pointer_dup_parent (pointer) : NULL;
  g_autofree char *own = keep_pointer_dup_last_step (pointer);
  gsize index;
  g_autofree char *name =
      keep_json_parse_index (own, &index) ? keep_pointer_dup_last_step (list) : g_strdup (own);
  g_auto (GStrv) words = keep_name_split (name);
  guint n_words = g_strv_length (words);
  g_autofree char *last = g_ascii_strdown (n_words > 0 ? words[n_words - 1] : "", -1);

  *is_id = n_words > 1 && is_one_of (last, " id ids uid uuid guid ref ");
  return *is_id ? g_ascii_strdown (words[n_words - 2], -1) : g_steal_pointer (&last);
}

static KeepValueType
guess_value_type (KeepFormBuilder *self, KeepControl *control, const char *pointer)
{
  gboolean is_id;
  g_autofree char *word = dup_head_word (pointer, &is_id);
  gboolean is_text = control->json_type == KEEP_JSON_STRING;
  gboolean is_member = !g_ascii_isdigit (pointer[MAX (strlen (pointer), 1) - 1]);
  guint64 number;
  guint32 rgb;

  if (is_text ? keep_color_parse (control->text, &rgb)
              : is_member && is_one_of (word, " color colour tint ") &&
                    g_ascii_string_to_unsigned (control->text, 10, 256, 0xffffff, &number, NULL))
    return KEEP_VALUE_COLOR;
  if (is_one_of (word, " owner owners ") || (is_id && g_str_equal (word, "player")))
    return KEEP_VALUE_PLAYER;
  if (!is_text &&
      (control->json_type != KEEP_JSON_NUMBER || strpbrk (control->text, ".eE") != NULL))
    return KEEP_VALUE_PLAIN;
  if (g_str_equal (word, "item"))
    return KEEP_VALUE_ITEM;
  /* A "TileId" that is a text tends to name a part of the map. */
  if (is_member && is_one_of (word, " tile block ") && !(is_text && is_id) &&
      (self->is_own || self->profile->layout->layers->len > 0))
    return KEEP_VALUE_TILE;
  if (is_text && (g_str_equal (word, "sprite") || g_str_has_suffix (pointer, "/sprite/shape")))
    return KEEP_VALUE_SPRITE;
  /* Small numbers, and words such as "chest", equal some record's id by chance. */
  if (is_text ? is_one_of (word, " id key name type kind text map state mode tile ")
              : !is_id || !is_one_of (word, " target parent entity link "))
    return KEEP_VALUE_PLAIN;
  return keep_form_link_to_record (self, control) || (is_id && g_str_equal (word, "target"))
             ? KEEP_VALUE_RECORD
             : KEEP_VALUE_PLAIN;
}

/* Gives a plain control the unit or the picker that its name suggests. */
void
keep_form_interpret (KeepFormBuilder *self, KeepControl *control, const char *pointer)
{
  static const char *const base[] = { "/seed", "/gen", "/floor", NULL };
  KeepValueType type;

  control->changes_base = self->is_own && self->handle == 0 && g_strv_contains (base, pointer);
  if (self->style == KEEP_FORM_RAW || control->type != KEEP_CONTROL_FIELD || control->is_secret)
    return;
  if (self->is_own &&
      (g_str_has_suffix (pointer, "/pos/x") || g_str_has_suffix (pointer, "/pos/y")))
    control->unit = _ ("px");
  if (self->is_own && (self->handle == 0 || self->part.kind == KEEP_KIND_AREAS) &&
      keep_pointer_is_within (pointer, "/size"))
    control->unit = _ ("tiles");
  type = guess_value_type (self, control, pointer);
  if (type == KEEP_VALUE_COLOR && control->json_type == KEEP_JSON_NUMBER)
    keep_control_take_text (
        control, g_strdup_printf ("#%06x", (guint) g_ascii_strtoull (control->text, NULL, 10)));
  if (type != KEEP_VALUE_PLAIN)
    keep_form_make_picker (self, control, type);
}
