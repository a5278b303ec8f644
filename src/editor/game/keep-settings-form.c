/* The rows of one subject in the game's settings. A change in a row is one undo step of the
 * profile.
 */

#include "config.h"

#include "game/keep-setting-row.h"
#include "game/keep-settings-form.h"

typedef struct
{
  char *id; /* an item that is added with the same id, at the same place, is this one */
  GtkWidget *widget;
  GtkWidget *container;
  char *pointer;
  KeepWriteFunc write;
  KeepPressFunc press;
  gboolean is_hidden;
} Item;

struct _KeepSettingsForm
{
  GtkBox parent_instance;

  KeepDocument *document;
  gpointer owner;
  GPtrArray *items;

  /* While the rows are being added. */
  guint n_added;
  GtkWidget *group;
  GtkWidget *expander;
  KeepJson profile;
};

G_DEFINE_FINAL_TYPE (KeepSettingsForm, keep_settings_form, GTK_TYPE_BOX)

static void
free_item (gpointer data)
{
  g_free (((Item *) data)->id);
  g_free (((Item *) data)->pointer);
  g_free (data);
}

/* @owner is what the rows' functions get. The document must outlive the form's rows. */
void
keep_settings_form_attach (KeepSettingsForm *self, KeepDocument *document, gpointer owner)
{
  self->document = document;
  self->owner = owner;
}

void
keep_settings_form_apply_typing (KeepSettingsForm *self)
{
  for (guint i = 0; i < self->items->len; i++)
    if (KEEP_IS_SETTING_ROW (((Item *) self->items->pdata[i])->widget))
      keep_setting_row_apply_typing (KEEP_SETTING_ROW (((Item *) self->items->pdata[i])->widget));
}

/* Returns whether anything was typed that had not been applied. */
gboolean
keep_settings_form_drop_typing (KeepSettingsForm *self)
{
  gboolean had_any = FALSE;

  for (guint i = 0; i < self->items->len; i++)
    if (KEEP_IS_SETTING_ROW (((Item *) self->items->pdata[i])->widget))
      had_any |= keep_setting_row_drop_typing (
          KEEP_SETTING_ROW (((Item *) self->items->pdata[i])->widget));
  return had_any;
}

static void
remove_rest (KeepSettingsForm *self)
{
  while (self->items->len > self->n_added)
    {
      Item *item = g_ptr_array_steal_index (self->items, self->items->len - 1);

      g_signal_handlers_disconnect_by_data (item->widget, self);
      if (ADW_IS_EXPANDER_ROW (item->container))
        adw_expander_row_remove (ADW_EXPANDER_ROW (item->container), item->widget);
      else if (ADW_IS_PREFERENCES_GROUP (item->container))
        adw_preferences_group_remove (ADW_PREFERENCES_GROUP (item->container), item->widget);
      else
        gtk_box_remove (GTK_BOX (self), item->widget);
      free_item (item);
    }
}

void
keep_settings_form_begin (KeepSettingsForm *self)
{
  self->n_added = 0;
  self->group = NULL;
  self->expander = NULL;
  self->profile = keep_profile_editor_get_json (keep_document_get_profile_editor (self->document));
}

/* New rows show only now that they have their titles, by which their inner parts are named. */
void
keep_settings_form_end (KeepSettingsForm *self)
{
  remove_rest (self);
  for (guint i = 0; i < self->items->len; i++)
    {
      const Item *item = self->items->pdata[i];

      gtk_widget_set_visible (item->widget, !item->is_hidden);
    }
}

static Item *
add_item (
    KeepSettingsForm *self, GType type, const char *name, GtkWidget *container, gboolean *is_new)
{
  g_autofree char *id = g_strconcat (g_type_name (type), " ", name, NULL);
  Item *item = self->n_added < self->items->len ? self->items->pdata[self->n_added] : NULL;

  *is_new = item == NULL || !g_str_equal (item->id, id) || item->container != container;
  if (*is_new)
    {
      remove_rest (self);
      item = g_memdup2 (
          &(Item){ g_steal_pointer (&id), g_object_new (type, "visible", FALSE, NULL), container },
          sizeof *item);
      g_ptr_array_add (self->items, item);
      if (ADW_IS_EXPANDER_ROW (container))
        adw_expander_row_add_row (ADW_EXPANDER_ROW (container), item->widget);
      else if (ADW_IS_PREFERENCES_GROUP (container))
        adw_preferences_group_add (ADW_PREFERENCES_GROUP (container), item->widget);
      else
        gtk_box_append (GTK_BOX (self), item->widget);
    }
  self->n_added++;
  return item;
}

/* Either text may be NULL. */
void
keep_settings_form_add_group (KeepSettingsForm *self, const char *title, const char *description)
{
  g_autofree char *title_markup = g_markup_escape_text (title != NULL ? title : "", -1);
  g_autofree char *markup = g_markup_escape_text (description != NULL ? description : "", -1);
  gboolean is_new;

  self->group = add_item (self, ADW_TYPE_PREFERENCES_GROUP, "", NULL, &is_new)->widget;
  g_object_set (self->group, "title", title_markup, "description", markup, NULL);
}

/* The rows that follow fold away in it. */
AdwExpanderRow *
keep_settings_form_open_expander (KeepSettingsForm *self, const char *title, const char *subtitle)
{
  g_autofree char *title_markup = g_markup_escape_text (title, -1);
  g_autofree char *markup = g_markup_escape_text (subtitle, -1);
  gboolean is_new;

  self->expander = add_item (self, ADW_TYPE_EXPANDER_ROW, "", self->group, &is_new)->widget;
  g_object_set (self->expander, "title", title_markup, "subtitle", markup, NULL);
  return ADW_EXPANDER_ROW (self->expander);
}

void
keep_settings_form_close_expander (KeepSettingsForm *self)
{
  self->expander = NULL;
}

/* A widget of the caller's own, between two groups. */
gpointer
keep_settings_form_add_widget (KeepSettingsForm *self, GType type, gboolean *is_new)
{
  return add_item (self, type, "", NULL, is_new)->widget;
}

static Item *
find_item (KeepSettingsForm *self, gpointer widget)
{
  guint i = 0;

  while (((Item *) self->items->pdata[i])->widget != widget)
    i++;
  return self->items->pdata[i];
}

static void
on_failed (KeepSettingsForm *self, const GError *error)
{
  g_signal_emit_by_name (self, "failed", error);
}

static void
on_changed (KeepSettingsForm *self, const char *json, KeepSettingRow *row)
{
  const Item *item = find_item (self, row);
  g_autofree char *label =
      g_strdup_printf (_ ("Change %s"), adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)));
  g_autoptr (KeepProfileEdit) edit = keep_document_begin_profile_edit (self->document, label);
  g_autoptr (GError) error = NULL;

  if (item->write != NULL)
    item->write (self->owner, edit, item->pointer, json);
  else
    keep_profile_edit_set (edit, item->pointer, json);
  if (keep_document_commit_profile_edit (self->document, edit, &error))
    return;
  keep_setting_row_mark_refused (row);
  on_failed (self, error);
}

static void
on_pressed (KeepSettingsForm *self, KeepSettingRow *row)
{
  const Item *item = find_item (self, row);

  keep_settings_form_apply_typing (self);
  item->press (self->owner, item->pointer);
}

/* Rows whose controls differ in @kind never stand in for one another. */
static Item *
add_row (KeepSettingsForm *self, int kind, const KeepSetting *setting)
{
  g_autofree char *name = g_strdup_printf ("%d %s", kind, setting->title);
  gboolean is_new;
  Item *item = add_item (self, KEEP_TYPE_SETTING_ROW, name,
                         self->expander != NULL ? self->expander : self->group, &is_new);

  g_free (item->pointer);
  item->pointer = g_strconcat (setting->at != NULL ? setting->at : "", setting->member, NULL);
  item->write = setting->write;
  item->is_hidden = setting->is_hidden;
  g_object_set (item->widget, "title", setting->title, "subtitle",
                setting->subtitle != NULL ? setting->subtitle : "", NULL);
  if (is_new)
    g_object_connect (item->widget, "swapped-object-signal::changed", on_changed, self,
                      "swapped-object-signal::failed", on_failed, self,
                      "swapped-object-signal::pressed", on_pressed, self, NULL);
  return item;
}

static KeepJson
get_value (KeepSettingsForm *self, const Item *item, const KeepSetting *setting)
{
  if (setting->write == NULL)
    return keep_json_lookup (self->profile, item->pointer);
  return (KeepJson){ setting->json, setting->json != NULL ? strlen (setting->json) : 0 };
}

enum
{
  KIND_SWITCH = -1,
  KIND_CHOICE = -2,
  KIND_BUTTON = -3,
  KIND_NOTE = -4,
  KIND_PICKER = -5,
};

void
keep_settings_form_add_entry (KeepSettingsForm *self, KeepTyped type, const KeepSetting *setting)
{
  const Item *item = add_row (self, (int) type, setting);

  keep_setting_row_show_text (KEEP_SETTING_ROW (item->widget), type,
                              get_value (self, item, setting), setting->usual);
}

/* It is left out of the profile while it is as usual. */
void
keep_settings_form_add_switch (KeepSettingsForm *self, const KeepSetting *setting)
{
  const Item *item = add_row (self, KIND_SWITCH, setting);

  keep_setting_row_show_switch (KEEP_SETTING_ROW (item->widget), get_value (self, item, setting),
                                setting->usual);
}

/* An empty text among @values stands for no value. */
void
keep_settings_form_add_choice (KeepSettingsForm *self,
                               const KeepSetting *setting,
                               const char *const *values,
                               const char *const *labels)
{
  const Item *item = add_row (self, KIND_CHOICE, setting);

  keep_setting_row_show_choice (KEEP_SETTING_ROW (item->widget), get_value (self, item, setting),
                                values, labels);
  if (setting->draw != NULL)
    keep_setting_row_illustrate (KEEP_SETTING_ROW (item->widget), setting->draw, self->owner);
}

/* Its write() gets the value that was picked, as a text. @value is NULL for none, which @label then
 * says. */
void
keep_settings_form_add_picker (KeepSettingsForm *self,
                               const KeepSetting *setting,
                               KeepValueType type,
                               const char *value,
                               const char *label)
{
  keep_setting_row_show_picker (KEEP_SETTING_ROW (add_row (self, KIND_PICKER, setting)->widget),
                                self->document, type, value, label);
}

/* Gives the row that was added last a @picture, which this takes, and a button to @remove it. */
void
keep_settings_form_add_picture (KeepSettingsForm *self,
                                cairo_surface_t *picture,
                                KeepPressFunc remove)
{
  Item *item = self->items->pdata[self->n_added - 1];

  item->press = remove;
  keep_setting_row_show_picture (KEEP_SETTING_ROW (item->widget), picture);
}

void
keep_settings_form_add_button (KeepSettingsForm *self,
                               const KeepSetting *setting,
                               const char *label,
                               KeepPressFunc func)
{
  Item *item = add_row (self, KIND_BUTTON, setting);

  item->press = func;
  keep_setting_row_show_button (KEEP_SETTING_ROW (item->widget), label);
}

void
keep_settings_form_add_note (KeepSettingsForm *self, const char *title, const char *text)
{
  add_row (self, KIND_NOTE, &(KeepSetting){ title, .subtitle = text });
}

static void
keep_settings_form_dispose (GObject *object)
{
  KeepSettingsForm *self = KEEP_SETTINGS_FORM (object);

  self->n_added = 0;
  remove_rest (self);
  G_OBJECT_CLASS (keep_settings_form_parent_class)->dispose (object);
}

static void
keep_settings_form_finalize (GObject *object)
{
  g_ptr_array_unref (KEEP_SETTINGS_FORM (object)->items);
  G_OBJECT_CLASS (keep_settings_form_parent_class)->finalize (object);
}

static void
keep_settings_form_class_init (KeepSettingsFormClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = keep_settings_form_dispose;
  G_OBJECT_CLASS (klass)->finalize = keep_settings_form_finalize;
  /* (GError *) A row's value was not taken. */
  keep_add_signal (KEEP_TYPE_SETTINGS_FORM, "failed", G_TYPE_POINTER);
}

static void
keep_settings_form_init (KeepSettingsForm *self)
{
  self->items = g_ptr_array_new ();
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 18, NULL);
}
