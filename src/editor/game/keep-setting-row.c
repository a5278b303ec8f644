/* One of the game's settings, with the control that suits it. It knows values only as JSON. */

#include "config.h"

#include "game/keep-setting-row.h"
#include "widgets/keep-drop-down.h"
#include "widgets/keep-string-list.h"
#include "widgets/keep-thumbnail.h"
#include "widgets/keep-value-button.h"
#include "widgets/keep-widgets.h"

struct _KeepSettingRow
{
  AdwActionRow parent_instance;

  GtkWidget *control; /* NULL until a value is shown */
  GtkImage *picture;  /* may be NULL */
  KeepTyped type;
  char *shown;   /* the value, as the entry has it before any typing */
  char *refused; /* what was typed last, if that was not taken */
  gboolean is_usually_on;
  GStrv values; /* of a choice; an empty one stands for no value */
  gboolean is_illustrated;
  gboolean is_showing;
};

G_DEFINE_FINAL_TYPE (KeepSettingRow, keep_setting_row, ADW_TYPE_ACTION_ROW)

static const char *
get_title (KeepSettingRow *self)
{
  return adw_preferences_row_get_title (ADW_PREFERENCES_ROW (self));
}

static void
set_control (KeepSettingRow *self, GtkWidget *control, const char *signal, GCallback handler)
{
  self->control = control;
  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  if (GTK_IS_SWITCH (control))
    adw_action_row_set_activatable_widget (ADW_ACTION_ROW (self), control);
  else if (GTK_IS_DROP_DOWN (control))
    keep_name_drop_down (GTK_DROP_DOWN (control), get_title (self));
  else
    keep_set_accessible_label (control, get_title (self));
  adw_action_row_add_suffix (ADW_ACTION_ROW (self), control);
  g_signal_connect_swapped (control, signal, handler, self);
}

static void
emit_changed (KeepSettingRow *self, const char *json)
{
  if (!self->is_showing)
    g_signal_emit_by_name (self, "changed", json);
}

/* NULL unless the entry has something else than the value. */
static const char *
get_typing (KeepSettingRow *self)
{
  const char *text =
      self->shown != NULL ? gtk_editable_get_text (GTK_EDITABLE (self->control)) : NULL;

  return g_strcmp0 (text, self->shown) != 0 ? text : NULL;
}

static void
set_refused (KeepSettingRow *self, const char *text)
{
  g_free (self->refused);
  self->refused = g_strdup (text);
  keep_set_css_class (self->control, "error", text != NULL);
}

/* A handler of "changed" calls this if it does not take the value. What was typed stays. */
void
keep_setting_row_mark_refused (KeepSettingRow *self)
{
  if (self->shown != NULL)
    set_refused (self, get_typing (self));
}

static void
apply (KeepSettingRow *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = g_strdup (get_typing (self));
  g_autofree char *json = NULL;

  set_refused (self, NULL);
  if (text == NULL)
    return;
  if (keep_typed_parse (self->type, text, &json, &error))
    emit_changed (self, json);
  else
    {
      set_refused (self, text);
      g_signal_emit_by_name (self, "failed", error);
    }
  if (self->refused != NULL)
    return;
  g_free (self->shown);
  self->shown = g_steal_pointer (&text);
}

/* What has been refused is not tried again. */
void
keep_setting_row_apply_typing (KeepSettingRow *self)
{
  if (get_typing (self) != NULL && g_strcmp0 (get_typing (self), self->refused) != 0)
    apply (self);
}

/* Returns whether anything was typed. */
gboolean
keep_setting_row_drop_typing (KeepSettingRow *self)
{
  if (get_typing (self) == NULL)
    return FALSE;
  set_refused (self, NULL);
  gtk_editable_set_text (GTK_EDITABLE (self->control), self->shown);
  return TRUE;
}

static void
add_entry (KeepSettingRow *self, KeepTyped type)
{
  gboolean is_short =
      type == KEEP_TYPED_NUMBER || type == KEEP_TYPED_WHOLE || type == KEEP_TYPED_COLOR;
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->type = type;
  set_control (self,
               g_object_new (GTK_TYPE_ENTRY, "width-chars", is_short ? 7 : 11, "max-width-chars",
                             is_short ? 7 : 24, NULL),
               "activate", G_CALLBACK (apply));
  g_signal_connect_object (focus, "leave", G_CALLBACK (keep_setting_row_apply_typing), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_add_controller (self->control, focus);
}

/* Typing stays, unless the value is another than before. */
void
keep_setting_row_show_text (KeepSettingRow *self, KeepTyped type, KeepJson value, const char *usual)
{
  g_autofree char *text = keep_typed_dup_text (type, value);

  if (self->control == NULL)
    add_entry (self, type);
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->control), usual);
  if (g_strcmp0 (text, self->shown) == 0)
    return;
  g_free (self->shown);
  self->shown = g_strdup (text != NULL ? text : "");
  keep_setting_row_drop_typing (self);
}

static void
on_switched (KeepSettingRow *self)
{
  gboolean is_on = gtk_switch_get_active (GTK_SWITCH (self->control));

  if (is_on == self->is_usually_on)
    emit_changed (self, NULL);
  else
    emit_changed (self, is_on ? "true" : "false");
}

void
keep_setting_row_show_switch (KeepSettingRow *self, KeepJson value, const char *usual)
{
  if (self->control == NULL)
    set_control (self, gtk_switch_new (), "notify::active", G_CALLBACK (on_switched));
  self->is_usually_on = g_strcmp0 (usual, "true") == 0;
  self->is_showing = TRUE;
  gtk_switch_set_active (GTK_SWITCH (self->control),
                         value.text != NULL ? keep_json_is_true (value) : self->is_usually_on);
  self->is_showing = FALSE;
}

static void
on_chosen (KeepSettingRow *self)
{
  guint index = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->control));
  g_autofree char *json = index < g_strv_length (self->values) && *self->values[index] != '\0'
                              ? keep_json_quote (self->values[index])
                              : NULL;

  emit_changed (self, json);
}

/* A value that is none of @values is listed too, so that it stays unless another is chosen. */
void
keep_setting_row_show_choice (KeepSettingRow *self,
                              KeepJson value,
                              const char *const *values,
                              const char *const *labels)
{
  g_autofree char *current = keep_typed_dup_text (KEEP_TYPED_TEXT, value);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();
  g_auto (GStrv) shown = NULL;
  guint index = 0;

  if (self->control == NULL)
    {
      GtkWidget *drop_down = keep_new_drop_down ();
      g_autoptr (GtkStringList) list = gtk_string_list_new (NULL);

      gtk_drop_down_set_model (GTK_DROP_DOWN (drop_down), G_LIST_MODEL (list));
      set_control (self, drop_down, "notify::selected", G_CALLBACK (on_chosen));
    }
  g_strv_builder_addv (texts, (const char **) labels);
  g_strv_builder_addv (builder, (const char **) values);
  while (values[index] != NULL && g_strcmp0 (values[index], current) != 0)
    index++;
  if (values[index] == NULL)
    {
      g_strv_builder_add (builder, current != NULL ? current : "");
      g_strv_builder_add (texts, current != NULL ? current : "");
    }
  g_strfreev (self->values);
  self->values = g_strv_builder_end (builder);
  shown = g_strv_builder_end (texts);

  self->is_showing = TRUE;
  keep_string_list_update (
      GTK_STRING_LIST (gtk_drop_down_get_model (GTK_DROP_DOWN (self->control))),
      (const char *const *) shown);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->control), index);
  self->is_showing = FALSE;
}

/* Gives the list of a choice pictures. Only the first call counts. */
void
keep_setting_row_illustrate (KeepSettingRow *self, KeepItemPictureFunc func, gpointer data)
{
  if (!self->is_illustrated)
    keep_illustrate_drop_down (GTK_DROP_DOWN (self->control), func, data);
  self->is_illustrated = TRUE;
}

static void
on_pressed (KeepSettingRow *self)
{
  g_signal_emit_by_name (self, "pressed");
}

static void
on_picked (KeepSettingRow *self, const char *value)
{
  g_autofree char *json = value != NULL && *value != '\0' ? keep_json_quote (value) : NULL;

  emit_changed (self, json);
}

void
keep_setting_row_show_button (KeepSettingRow *self, const char *label)
{
  g_autofree char *name = g_strdup_printf ("%s: %s", get_title (self), label);

  if (self->control == NULL)
    set_control (self, gtk_button_new (), "clicked", G_CALLBACK (on_pressed));
  gtk_button_set_label (GTK_BUTTON (self->control), label);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (self->control),
                                 GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  keep_set_accessible_label (self->control, name);
}

/* Makes it the row of a picture, with a button that emits "pressed" to remove that. Takes @picture,
 * which may be NULL. */
void
keep_setting_row_show_picture (KeepSettingRow *self, cairo_surface_t *picture)
{
  g_autoptr (GdkTexture) texture = picture != NULL ? keep_surface_to_texture (picture) : NULL;

  if (self->picture == NULL)
    {
      g_autofree char *tip = g_strdup_printf ("%s: %s", get_title (self), _ ("Remove"));
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "has-frame", FALSE,
                        "valign", GTK_ALIGN_CENTER, "tooltip-text", tip, NULL);

      self->picture = g_object_new (GTK_TYPE_IMAGE, "pixel-size", KEEP_ROW_PICTURE_SIZE,
                                    "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
      keep_set_accessible_label (button, tip);
      g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_pressed), self);
      adw_action_row_add_prefix (ADW_ACTION_ROW (self), GTK_WIDGET (self->picture));
      /* The row's empty box for it would indent the title. */
      g_object_bind_property (self->picture, "visible",
                              gtk_widget_get_parent (GTK_WIDGET (self->picture)), "visible",
                              G_BINDING_DEFAULT);
      adw_action_row_add_suffix (ADW_ACTION_ROW (self), button);
    }
  g_object_set (self->picture, "paintable", texture, "visible", texture != NULL, NULL);
}

/* A button that opens a picker. "changed" gives what was picked as a text. */
void
keep_setting_row_show_picker (KeepSettingRow *self,
                              KeepDocument *document,
                              KeepValueType type,
                              const char *value,
                              const char *label)
{
  if (self->control == NULL)
    set_control (self, g_object_new (KEEP_TYPE_VALUE_BUTTON, NULL), "picked",
                 G_CALLBACK (on_picked));
  keep_value_button_offer (KEEP_VALUE_BUTTON (self->control), keep_document_get_room (document),
                           type, keep_document_get_layer (document));
  keep_value_button_show (KEEP_VALUE_BUTTON (self->control), value, label);
}

static void
keep_setting_row_finalize (GObject *object)
{
  KeepSettingRow *self = KEEP_SETTING_ROW (object);

  g_free (self->shown);
  g_free (self->refused);
  g_strfreev (self->values);
  G_OBJECT_CLASS (keep_setting_row_parent_class)->finalize (object);
}

static void
keep_setting_row_class_init (KeepSettingRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_setting_row_finalize;
  /* (char *json) The user has given a value, or NULL for none. */
  keep_add_signal (KEEP_TYPE_SETTING_ROW, "changed", G_TYPE_STRING);
  /* (GError *) What was typed is no such value. */
  keep_add_signal (KEEP_TYPE_SETTING_ROW, "failed", G_TYPE_POINTER);
  keep_add_signal (KEEP_TYPE_SETTING_ROW, "pressed", G_TYPE_NONE);
}

/* A switch takes no focus when it is clicked, and what was typed elsewhere would go on waiting. */
static void
take_focus (KeepSettingRow *self)
{
  if (GTK_IS_SWITCH (self->control))
    gtk_widget_grab_focus (self->control);
}

static void
keep_setting_row_init (KeepSettingRow *self)
{
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());

  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (take_focus), self);
  gtk_widget_add_controller (GTK_WIDGET (self), click);
  g_object_set (self, "use-markup", FALSE, "focusable", FALSE, NULL);
}
