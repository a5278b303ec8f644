/* A page of the game's settings: a list of subjects, beside the form of the selected one. */

#include "config.h"

#include "game/keep-settings-page.h"
#include "widgets/keep-list-picture.h"
#include "widgets/keep-string-list.h"
#include "widgets/keep-widgets.h"

#define ICON_SIZE 24

struct _KeepSettingsPage
{
  AdwBin parent_instance;

  GtkStack *views;
  AdwStatusPage *empty;
  GtkButton *first_button;
  GtkWidget *side;
  AdwBin *chooser;
  GtkEditable *search;
  GtkListView *list;
  GtkSingleSelection *selection;
  GtkStringList *keys;
  GtkWidget *add_button;
  GtkWidget *remove_button;
  GtkViewport *viewport;
  KeepSettingsForm *form;

  KeepDocument *document;
  const KeepTopic *topic;
  char *key;
  gboolean is_listing;
  guint refresh_source;
};

G_DEFINE_FINAL_TYPE (KeepSettingsPage, keep_settings_page, ADW_TYPE_BIN)

KeepDocument *
keep_settings_page_get_document (KeepSettingsPage *self)
{
  return self->document;
}

/* It is a moment behind the text that keep_settings_page_look_up() reads. */
KeepProfile *
keep_settings_page_get_profile (KeepSettingsPage *self)
{
  return keep_document_get_profile (self->document);
}

KeepJson
keep_settings_page_look_up (KeepSettingsPage *self, const char *pointer)
{
  return keep_json_lookup (
      keep_profile_editor_get_json (keep_document_get_profile_editor (self->document)), pointer);
}

KeepSettingsForm *
keep_settings_page_get_form (KeepSettingsPage *self)
{
  return self->form;
}

gpointer
keep_settings_page_get_chooser (KeepSettingsPage *self)
{
  return adw_bin_get_child (self->chooser);
}

/* NULL while nothing is selected. */
const char *
keep_settings_page_get_key (KeepSettingsPage *self)
{
  return self->key;
}

static gboolean
has_list (KeepSettingsPage *self)
{
  return self->topic->add != NULL && self->topic->make_chooser == NULL;
}

static GStrv
list_all (KeepSettingsPage *self)
{
  g_autoptr (GStrvBuilder) keys = g_strv_builder_new ();

  if (self->topic->list != NULL)
    return self->topic->list (self);
  for (KeepJsonIter iter = keep_json_iter (
           keep_json_member (keep_settings_page_look_up (self, ""), self->topic->name));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *key = keep_json_dup_string (iter.key);

      if (key != NULL)
        g_strv_builder_add (keys, key);
    }
  return g_strv_builder_end (keys);
}

static void
set_key (KeepSettingsPage *self, const char *key)
{
  if (g_strcmp0 (key, self->key) == 0)
    return;
  keep_settings_form_drop_typing (self->form);
  g_free (self->key);
  self->key = g_strdup (key);
}

/* When the selected key has gone, the one in its place is selected: its new name, or the next. */
static void
update_list (KeepSettingsPage *self)
{
  g_auto (GStrv) all = list_all (self);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) found = NULL;
  guint position = gtk_single_selection_get_selected (self->selection);
  guint n_found = 0;

  position = position != GTK_INVALID_LIST_POSITION ? position : 0;
  for (char **key = all; *key != NULL; key++)
    if (g_str_match_string (gtk_editable_get_text (self->search), *key, TRUE))
      {
        position = g_strcmp0 (*key, self->key) == 0 ? n_found : position;
        g_strv_builder_add (builder, *key);
        n_found++;
      }
  found = g_strv_builder_end (builder);
  position = MIN (position, n_found - 1);
  set_key (self, n_found > 0 ? found[position] : NULL);

  self->is_listing = TRUE;
  keep_string_list_update (self->keys, (const char *const *) found);
  if (n_found > 0 && position != gtk_single_selection_get_selected (self->selection))
    {
      gtk_single_selection_set_selected (self->selection, position);
      gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", position);
    }
  self->is_listing = FALSE;
  gtk_widget_set_sensitive (self->remove_button, self->key != NULL);
  gtk_stack_set_visible_child_name (self->views, all[0] != NULL ? "content" : "empty");
}

static void
refresh_now (gpointer data)
{
  KeepSettingsPage *self = data;

  self->refresh_source = 0;
  if (has_list (self))
    update_list (self);
  keep_settings_form_begin (self->form);
  if (self->key != NULL || !has_list (self))
    self->topic->fill (self, self->form, self->key);
  keep_settings_form_end (self->form);
}

/* Not at once, since a row whose signal is running may have to go. */
void
keep_settings_page_refresh (KeepSettingsPage *self)
{
  if (self->refresh_source == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->refresh_source = g_timeout_add_once (0, refresh_now, self);
}

void
keep_settings_page_select (KeepSettingsPage *self, const char *key)
{
  if (has_list (self))
    gtk_editable_set_text (self->search, "");
  set_key (self, key);
  keep_settings_page_refresh (self);
}

/* Call this before the rows come to be about something else, which what is being typed is not. */
void
keep_settings_page_leave_subject (KeepSettingsPage *self)
{
  keep_settings_form_apply_typing (self->form);
  keep_settings_form_drop_typing (self->form);
  keep_settings_page_refresh (self);
}

static void
on_selected (KeepSettingsPage *self)
{
  GtkStringObject *item = gtk_single_selection_get_selected_item (self->selection);

  if (self->is_listing || item == NULL)
    return;
  keep_settings_form_apply_typing (self->form);
  set_key (self, gtk_string_object_get_string (item));
  keep_settings_page_refresh (self);
}

static cairo_surface_t *
render_icon (gpointer owner, gpointer item, int pixels)
{
  KeepSettingsPage *self = owner;

  return self->topic->draw (self, gtk_string_object_get_string (item), pixels);
}

static void
on_setup (KeepSettingsPage *self, GtkListItem *item)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  GtkWidget *icon =
      keep_list_picture_new (GTK_ACCESSIBLE_ROLE_PRESENTATION, ICON_SIZE, render_icon, self);

  gtk_widget_set_visible (icon, self->topic->draw != NULL);
  gtk_box_append (box, icon);
  gtk_box_append (
      box, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_list_item_set_child (item, GTK_WIDGET (box));
}

static void
on_bind (KeepSettingsPage *self, GtkListItem *item)
{
  GtkWidget *image = gtk_widget_get_first_child (gtk_list_item_get_child (item));
  const char *key = gtk_string_object_get_string (gtk_list_item_get_item (item));
  g_autofree char *label = keep_text_dup_printable (key, 200);

  keep_list_picture_set_item (KEEP_LIST_PICTURE (image), gtk_list_item_get_item (item));
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (image)), label);
}

static void
on_settled (KeepSettingsPage *self, const KeepDirtyRegion *changes)
{
  if (changes->everything)
    keep_redraw_list_pictures (GTK_WIDGET (self->list), ICON_SIZE);
  if (changes->everything || changes->header)
    keep_settings_page_refresh (self);
}

/* A switch or a choice that was refused shows the profile's value again. */
static void
on_failed (KeepSettingsPage *self, const GError *error)
{
  g_signal_emit_by_name (self, "message", error->message);
  keep_settings_page_refresh (self);
}

KeepProfileEdit *
keep_settings_page_begin (KeepSettingsPage *self, const char *label)
{
  return keep_document_begin_profile_edit (self->document, label);
}

/* Tells the user of a failure. */
gboolean
keep_settings_page_commit (KeepSettingsPage *self, KeepProfileEdit *edit)
{
  g_autoptr (GError) error = NULL;

  if (!keep_document_commit_profile_edit (self->document, edit, &error))
    on_failed (self, error);
  return error == NULL;
}

/* Adds a member to the page's part of the profile, and selects it. */
gboolean
keep_settings_page_add_named (KeepSettingsPage *self,
                              const char *name,
                              const char *json,
                              GError **error)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (self, _ (self->topic->add_label));
  g_autofree char *section = keep_json_pointer_append ("", self->topic->name);

  keep_profile_edit_add_named (edit, section, name, json);
  if (!keep_document_commit_profile_edit (self->document, edit, error))
    return FALSE;
  keep_settings_page_select (self, name);
  return TRUE;
}

static void
write_name (gpointer owner, KeepProfileEdit *edit, const char *pointer, const char *json)
{
  KeepSettingsPage *self = owner;
  g_autofree char *name =
      keep_json_dup_string ((KeepJson){ json, json != NULL ? strlen (json) : 0 });

  keep_profile_edit_rename_named (edit, self->topic->name, self->key, name);
}

/* The row that renames the selected subject. */
void
keep_settings_page_add_name_row (KeepSettingsPage *self, const char *subtitle)
{
  g_autofree char *json = keep_json_quote (self->key);
  g_autofree char *at = keep_dup_item_pointer (self->topic->name, self->key);
  KeepJson former_names = keep_json_member (keep_settings_page_look_up (self, at), "formerNames");

  keep_settings_form_add_entry (
      self->form, KEEP_TYPED_TEXT,
      &(KeepSetting){ _ ("Name"), .subtitle = subtitle, .write = write_name, .json = json });
  keep_settings_form_add_entry (
      self->form, KEEP_TYPED_WORDS,
      &(KeepSetting){ _ ("Former Names"), at, "/formerNames",
                      _ ("Records with one of these names still mean this"),
                      .is_hidden = former_names.text == NULL });
}

static void
on_add (KeepSettingsPage *self)
{
  keep_settings_form_apply_typing (self->form);
  self->topic->add (self);
}

static void
on_remove (KeepSettingsPage *self)
{
  g_autoptr (KeepProfileEdit) edit = NULL;

  keep_settings_form_drop_typing (self->form);
  if (self->topic->remove != NULL)
    {
      self->topic->remove (self, self->key);
      return;
    }
  edit = keep_settings_page_begin (self, _ (self->topic->remove_label));
  keep_profile_edit_remove_named (edit, self->topic->name, self->key);
  keep_settings_page_commit (self, edit);
}

/* The viewport's own way would also follow the focus into a list that has popped up. */
static void
scroll_to_focus (KeepSettingsPage *self, GParamSpec *pspec, GtkRoot *root)
{
  GtkWidget *focus = gtk_root_get_focus (root);
  GtkWidget *content = gtk_viewport_get_child (self->viewport);
  graphene_rect_t bounds;

  if (focus != NULL && gtk_widget_is_ancestor (focus, content) &&
      gtk_widget_get_native (focus) == gtk_widget_get_native (content) &&
      gtk_widget_compute_bounds (focus, content, &bounds))
    gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->viewport)),
                               bounds.origin.y, bounds.origin.y + bounds.size.height);
}

static void
keep_settings_page_map (GtkWidget *widget)
{
  gtk_widget_show (GTK_WIDGET (KEEP_SETTINGS_PAGE (widget)->views));
  GTK_WIDGET_CLASS (keep_settings_page_parent_class)->map (widget);
  g_signal_connect_object (gtk_widget_get_root (widget), "notify::focus-widget",
                           G_CALLBACK (scroll_to_focus), widget, G_CONNECT_SWAPPED);
  keep_settings_page_refresh (KEEP_SETTINGS_PAGE (widget));
}

static void
keep_settings_page_unmap (GtkWidget *widget)
{
  KeepSettingsPage *self = KEEP_SETTINGS_PAGE (widget);

  keep_settings_form_apply_typing (self->form);
  g_signal_handlers_disconnect_by_func (gtk_widget_get_root (widget), scroll_to_focus, self);
  GTK_WIDGET_CLASS (keep_settings_page_parent_class)->unmap (widget);
  /* A screen reader would else still find its rows. */
  gtk_widget_hide (GTK_WIDGET (self->views));
  g_clear_handle_id (&self->refresh_source, g_source_remove);
}

static void
keep_settings_page_dispose (GObject *object)
{
  g_signal_handlers_disconnect_by_data (KEEP_SETTINGS_PAGE (object)->document, object);
  G_OBJECT_CLASS (keep_settings_page_parent_class)->dispose (object);
}

static void
keep_settings_page_finalize (GObject *object)
{
  KeepSettingsPage *self = KEEP_SETTINGS_PAGE (object);

  g_free (self->key);
  g_object_unref (self->document);
  G_OBJECT_CLASS (keep_settings_page_parent_class)->finalize (object);
}

static void
keep_settings_page_class_init (KeepSettingsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_settings_page_dispose;
  G_OBJECT_CLASS (klass)->finalize = keep_settings_page_finalize;
  widget_class->map = keep_settings_page_map;
  widget_class->unmap = keep_settings_page_unmap;
  /* (char *) The user should be told this in passing. */
  keep_add_signal (KEEP_TYPE_SETTINGS_PAGE, "message", G_TYPE_STRING);

  g_type_ensure (KEEP_TYPE_SETTINGS_FORM);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("game/keep-settings-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepSettingsPage, views);
  gtk_widget_class_bind_template_child (widget_class, KeepSettingsPage, empty);
  gtk_widget_class_bind_template_child (widget_class, KeepSettingsPage, first_button);
  gtk_widget_class_bind_template_child (widget_class, KeepSettingsPage, side);
  gtk_widget_class_bind_template_child (widget_class, KeepSettingsPage, chooser);
  gtk_widget_class_bind_template_child (widget_class, KeepSettingsPage, search);
  gtk_widget_class_bind_template_child (widget_class, KeepSettingsPage, list);
  gtk_widget_class_bind_template_child (widget_class, KeepSettingsPage, selection);
  gtk_widget_class_bind_template_child (widget_class, KeepSettingsPage, keys);
  gtk_widget_class_bind_template_child (widget_class, KeepSettingsPage, add_button);
  gtk_widget_class_bind_template_child (widget_class, KeepSettingsPage, remove_button);
  gtk_widget_class_bind_template_child (widget_class, KeepSettingsPage, viewport);
  gtk_widget_class_bind_template_child (widget_class, KeepSettingsPage, form);
  gtk_widget_class_bind_template_callback (widget_class, on_add);
  gtk_widget_class_bind_template_callback (widget_class, on_remove);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_failed);
  gtk_widget_class_bind_template_callback (widget_class, keep_settings_page_refresh);
}

static void
keep_settings_page_init (KeepSettingsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
name_button (GtkWidget *button, const char *label)
{
  gtk_widget_set_tooltip_text (button, label);
  keep_set_accessible_label (button, label);
}

KeepSettingsPage *
keep_settings_page_new (KeepDocument *document, const KeepTopic *topic)
{
  KeepSettingsPage *self = g_object_new (KEEP_TYPE_SETTINGS_PAGE, NULL);

  self->document = g_object_ref (document);
  self->topic = topic;
  keep_settings_form_attach (self->form, document, self);
  g_signal_connect_swapped (document, "profile-edited", G_CALLBACK (keep_settings_page_refresh),
                            self);
  g_signal_connect_swapped (document, "settled", G_CALLBACK (on_settled), self);
  gtk_widget_set_visible (self->side, topic->add != NULL);
  if (topic->add == NULL)
    return self;

  name_button (self->add_button, _ (topic->add_label));
  name_button (self->remove_button, _ (topic->remove_label));
  keep_set_accessible_label (self->list, _ (topic->title));
  gtk_button_set_label (self->first_button, _ (topic->add_label));
  adw_status_page_set_title (self->empty, _ (topic->title));
  if (topic->make_chooser != NULL)
    {
      gtk_widget_set_hexpand (self->side, TRUE);
      adw_bin_set_child (self->chooser, topic->make_chooser (self));
    }
  else
    adw_status_page_set_description (self->empty, _ (topic->description));
  return self;
}
