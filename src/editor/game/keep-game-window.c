/* The Game Settings window. It is not modal, so that the canvas can be watched and used.
 */

#include "config.h"

#include "game/keep-game-window.h"
#include "game/keep-tileset-dialog.h"
#include "game/keep-topics.h"
#include "widgets/keep-banner.h"
#include "widgets/keep-toast.h"
#include "widgets/keep-widgets.h"

#define WINDOW_KEY "keep-game-window"

G_DECLARE_FINAL_TYPE (KeepGameWindow, keep_game_window, KEEP, GAME_WINDOW, AdwWindow)

struct _KeepGameWindow
{
  AdwWindow parent_instance;

  AdwWindowTitle *title;
  GtkWidget *undo_button;
  GtkWidget *redo_button;
  KeepBanner *banner;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  GtkDropTarget *drop_target;

  KeepDocument *document;
  GSignalGroup *editor_signals;
  char *problem; /* the one that was shown last, without its place */
};

G_DEFINE_FINAL_TYPE (KeepGameWindow, keep_game_window, ADW_TYPE_WINDOW)

static KeepSettingsForm *
get_form (KeepGameWindow *self)
{
  return keep_settings_page_get_form (
      KEEP_SETTINGS_PAGE (gtk_stack_get_visible_child (self->pages)));
}

static void
say (KeepGameWindow *self, const char *text)
{
  keep_show_toast (self->toasts, text);
}

/* A problem that was dismissed stays away, also when a change moves it to another line. */
static void
show_problem (KeepGameWindow *self, const char *text)
{
  g_autoptr (GRegex) place = g_regex_new (": [^:]*\\d, [^:]*\\d: ", G_REGEX_RAW, 0, NULL);
  g_autofree char *before = g_steal_pointer (&self->problem);

  if (text == NULL)
    {
      keep_banner_hide (self->banner);
      return;
    }
  self->problem = g_regex_replace_literal (place, text, -1, 0, ": ", 0, NULL);
  if (gtk_widget_get_visible (GTK_WIDGET (self->banner)) || g_strcmp0 (self->problem, before) != 0)
    keep_banner_show (self->banner, text, NULL, NULL);
}

static void
update (KeepGameWindow *self)
{
  KeepProfileEditor *editor = keep_document_get_profile_editor (self->document);
  const char *path = keep_profile_editor_get_path (editor);
  const char *undo = keep_profile_editor_get_undo_label (editor);
  const char *redo = keep_profile_editor_get_redo_label (editor);
  const char *problem = keep_profile_get_problems (keep_document_get_profile (self->document))[0];
  g_autofree char *place = keep_path_dup_label (path);
  g_autofree char *undo_tip =
      undo != NULL ? g_strdup_printf (_ ("Undo “%s” (Ctrl+Z)"), undo) : NULL;
  g_autofree char *redo_tip =
      redo != NULL ? g_strdup_printf (_ ("Redo “%s” (Ctrl+Shift+Z)"), redo) : NULL;

  g_signal_group_set_target (self->editor_signals, editor);
  adw_window_title_set_subtitle (self->title, keep_profile_path_is_provisional (path)
                                                  ? _ ("Kept beside the room once you save it")
                                                  : place);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "game.undo", undo != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "game.redo", redo != NULL);
  gtk_widget_set_tooltip_text (self->undo_button, undo_tip);
  gtk_widget_set_tooltip_text (self->redo_button, redo_tip);
  show_problem (self, problem);
}

static void
on_editor_changed (KeepGameWindow *self, gboolean is_own)
{
  if (!is_own)
    say (self, _ ("Another program has changed the settings. Earlier steps cannot be undone"));
  update (self);
}

static void
on_settled (KeepGameWindow *self, const KeepDirtyRegion *changes)
{
  if (changes->everything)
    update (self);
}

/* Typing that is not in the profile yet is the first thing to undo. */
static void
on_step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KeepGameWindow *self = KEEP_GAME_WINDOW (widget);
  KeepProfileEditor *editor = keep_document_get_profile_editor (self->document);
  g_autoptr (GError) error = NULL;

  if (g_str_equal (action, "game.redo"))
    keep_profile_editor_redo (editor, &error);
  else if (!keep_settings_form_drop_typing (get_form (self)))
    keep_profile_editor_undo (editor, &error);
  if (error != NULL)
    say (self, error->message);
}

static void
on_escape (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (!keep_settings_form_drop_typing (get_form (KEEP_GAME_WINDOW (widget))))
    gtk_window_close (GTK_WINDOW (widget));
}

static gboolean
on_drop (KeepGameWindow *self, const GValue *value)
{
  const GSList *files = g_value_get_boxed (value);

  if (files == NULL || !keep_file_is_image (files->data))
    return FALSE;
  gtk_stack_set_visible_child_name (self->pages, keep_tilesets_topic.name);
  keep_tileset_dialog_add (gtk_stack_get_visible_child (self->pages), self->document, files->data,
                           (KeepTilesetAddedFunc) keep_settings_page_select);
  return TRUE;
}

static void
keep_game_window_dispose (GObject *object)
{
  KeepGameWindow *self = KEEP_GAME_WINDOW (object);

  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (self->document, self);
  g_clear_object (&self->editor_signals);
  g_clear_object (&self->document);
  g_clear_pointer (&self->problem, g_free);
  G_OBJECT_CLASS (keep_game_window_parent_class)->dispose (object);
}

static void
keep_game_window_class_init (KeepGameWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_game_window_dispose;
  gtk_widget_class_install_action (widget_class, "game.undo", NULL, on_step);
  gtk_widget_class_install_action (widget_class, "game.redo", NULL, on_step);
  gtk_widget_class_install_action (widget_class, "game.escape", NULL, on_escape);

  g_type_ensure (KEEP_TYPE_BANNER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("game/keep-game-window.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepGameWindow, title);
  gtk_widget_class_bind_template_child (widget_class, KeepGameWindow, undo_button);
  gtk_widget_class_bind_template_child (widget_class, KeepGameWindow, redo_button);
  gtk_widget_class_bind_template_child (widget_class, KeepGameWindow, banner);
  gtk_widget_class_bind_template_child (widget_class, KeepGameWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, KeepGameWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, KeepGameWindow, drop_target);
  gtk_widget_class_bind_template_callback (widget_class, on_drop);
}

static void
keep_game_window_init (KeepGameWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drop_target_set_gtypes (self->drop_target, &(GType){ GDK_TYPE_FILE_LIST }, 1);
  self->editor_signals = g_signal_group_new (KEEP_TYPE_PROFILE_EDITOR);
  g_signal_group_connect_swapped (self->editor_signals, "changed", G_CALLBACK (on_editor_changed),
                                  self);
}

static KeepGameWindow *
create_window (KeepDocument *document)
{
  static const KeepTopic *const topics[] = {
    &keep_tilesets_topic,     &keep_tiles_topic,   &keep_auto_tiles_topic, &keep_decorations_topic,
    &keep_terrain_sets_topic, &keep_sprites_topic, &keep_blueprints_topic, &keep_items_topic,
    &keep_stats_topic,        &keep_layers_topic,  &keep_general_topic,
  };
  KeepGameWindow *self = g_object_new (keep_game_window_get_type (), NULL);

  self->document = g_object_ref (document);
  for (gsize i = 0; i < G_N_ELEMENTS (topics); i++)
    {
      KeepSettingsPage *page = keep_settings_page_new (document, topics[i]);

      g_signal_connect_object (page, "message", G_CALLBACK (say), self, G_CONNECT_SWAPPED);
      gtk_stack_add_titled (self->pages, GTK_WIDGET (page), topics[i]->name, _ (topics[i]->title));
    }
  /* This window may cover the room's own toast. */
  g_signal_connect_object (document, "profile-followed", G_CALLBACK (say), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "profile-message", G_CALLBACK (say), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (document, "settled", G_CALLBACK (on_settled), self);
  update (self);
  return self;
}

static void
forget_window (GtkWidget *owner)
{
  g_object_set_data (G_OBJECT (owner), WINDOW_KEY, NULL);
}

/* @owner shows the document. The window closes when that goes out of sight, so that it is always
 * about the room in front. @topic names the page to turn to, or is NULL. */
void
keep_game_window_show (GtkWidget *owner, KeepDocument *document, const char *topic)
{
  GtkWindow *window = g_object_get_data (G_OBJECT (owner), WINDOW_KEY);

  if (window == NULL)
    {
      window = GTK_WINDOW (create_window (document));
      gtk_window_set_transient_for (window, keep_get_window (owner));
      keep_window_fit_parent (window);
      g_object_set_data (G_OBJECT (owner), WINDOW_KEY, window);
      g_signal_connect_object (window, "unrealize", G_CALLBACK (forget_window), owner,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (owner, "unmap", G_CALLBACK (gtk_window_destroy), window,
                               G_CONNECT_SWAPPED);
    }
  if (topic != NULL)
    gtk_stack_set_visible_child_name (((KeepGameWindow *) window)->pages, topic);
  gtk_window_present (window);
}
