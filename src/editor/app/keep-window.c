/* A window and its tabs. */

#include "config.h"

#include "app/keep-recent.h"
#include "app/keep-window-private.h"
#include "dialogs/keep-folder-dialog.h"
#include "widgets/keep-settings.h"

G_DEFINE_FINAL_TYPE (KeepWindow, keep_window, ADW_TYPE_APPLICATION_WINDOW)

static KeepPage *
get_nth_page (KeepWindow *self, int position)
{
  return KEEP_PAGE (adw_tab_page_get_child (adw_tab_view_get_nth_page (self->tabs, position)));
}

/* NULL on the start page. */
KeepPage *
keep_window_get_page (KeepWindow *self)
{
  AdwTabPage *tab = adw_tab_view_get_selected_page (self->tabs);

  return tab != NULL ? KEEP_PAGE (adw_tab_page_get_child (tab)) : NULL;
}

static char *
dup_marked_title (KeepPage *page)
{
  g_autofree char *title = keep_page_dup_title (page);

  return g_strconcat (keep_page_is_modified (page) ? "• " : "", title, NULL);
}

static char *
dup_place (KeepPage *page)
{
  g_autofree char *address = keep_page_dup_address (page);

  return address != NULL ? keep_path_dup_label (address)
                         : g_strdup (_ ("Untitled: not in a file yet"));
}

static void
inhibit_logout (KeepWindow *self)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self));
  gboolean has_unsaved = FALSE;

  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    has_unsaved |= keep_page_is_modified (get_nth_page (self, i));
  if (has_unsaved && self->logout_inhibitor == 0)
    self->logout_inhibitor =
        gtk_application_inhibit (application, GTK_WINDOW (self), GTK_APPLICATION_INHIBIT_LOGOUT,
                                 _ ("A room has unsaved changes"));
  else if (!has_unsaved && self->logout_inhibitor != 0)
    gtk_application_uninhibit (application, self->logout_inhibitor);
  if (!has_unsaved)
    self->logout_inhibitor = 0;
}

static void
keep_window_update (KeepWindow *self)
{
  KeepPage *page = self->is_disposed ? NULL : keep_window_get_page (self);
  g_autofree char *name = page != NULL ? dup_marked_title (page) : NULL;
  g_autofree char *place = page != NULL ? dup_place (page) : NULL;
  g_autofree char *title =
      page != NULL ? g_strconcat (name, " – Tilekeep", NULL) : g_strdup ("Tilekeep");

  if (self->is_disposed)
    return;
  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->title, page != NULL ? name : title);
  adw_window_title_set_subtitle (self->title, place);
  gtk_widget_set_visible (self->live_mark, page != NULL && keep_page_is_live (page));
  gtk_widget_set_visible (self->save_button, page != NULL);
  gtk_stack_set_visible_child (self->stack, page != NULL ? GTK_WIDGET (self->tabs)
                                                         : GTK_WIDGET (self->start_page));
  keep_window_update_actions (self);
  inhibit_logout (self);
}

static void
on_page_changed (KeepWindow *self, KeepPage *page)
{
  AdwTabPage *tab = adw_tab_view_get_page (self->tabs, GTK_WIDGET (page));
  g_autofree char *title = dup_marked_title (page);
  g_autofree char *place = dup_place (page);
  g_autofree char *tooltip = g_markup_escape_text (place, -1);

  adw_tab_page_set_title (tab, title);
  adw_tab_page_set_tooltip (tab, tooltip);
  adw_tab_page_set_loading (tab, keep_page_is_busy (page));
  keep_window_update (self);
}

static void
on_close_decided (KeepWindow *self, gboolean may_close, KeepPage *page)
{
  gboolean closes_window = self->is_closing && may_close;

  self->is_closing = FALSE;
  if (may_close)
    g_signal_handlers_disconnect_by_data (page, self);
  adw_tab_view_close_page_finish (self->tabs, adw_tab_view_get_page (self->tabs, GTK_WIDGET (page)),
                                  may_close);
  keep_window_update (self);
  if (closes_window)
    gtk_window_close (GTK_WINDOW (self));
}

static gboolean
on_close_page (KeepWindow *self, AdwTabPage *tab)
{
  KeepPage *page = KEEP_PAGE (adw_tab_page_get_child (tab));

  if (!keep_page_can_close_at_once (page))
    adw_tab_view_set_selected_page (self->tabs, tab);
  keep_page_ask_to_close (page);
  return GDK_EVENT_STOP;
}

void
keep_window_add_page (KeepWindow *self, KeepPage *page)
{
  adw_tab_view_set_selected_page (self->tabs, adw_tab_view_append (self->tabs, GTK_WIDGET (page)));
  g_signal_connect_object (page, "changed", G_CALLBACK (on_page_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "close-decided", G_CALLBACK (on_close_decided), self,
                           G_CONNECT_SWAPPED);
  on_page_changed (self, page);
  gtk_widget_grab_focus (GTK_WIDGET (page));
}

void
keep_window_add_room (KeepWindow *self, KeepRoom *room, gboolean is_worth_saving)
{
  keep_window_add_page (self, keep_page_new_for_room (room, is_worth_saving));
}

/* A path without `#ROOM` stands for any room of its file. */
static gboolean
shows (KeepPage *page, const char *path)
{
  g_autofree char *address = keep_page_dup_address (page);

  return g_strcmp0 (keep_page_get_path (page), path) == 0 || g_strcmp0 (address, path) == 0;
}

static gboolean
present_if_open (KeepWindow *self, const char *path)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    if (shows (get_nth_page (self, i), path))
      {
        adw_tab_view_set_selected_page (self->tabs, adw_tab_view_get_nth_page (self->tabs, i));
        gtk_window_present (GTK_WINDOW (self));
        return TRUE;
      }
  return FALSE;
}

static void
on_room_chosen (GtkWindow *window, const char *path)
{
  keep_window_open_path (KEEP_WINDOW (window), path);
}

/* Opens a room, or lists a folder's. A room that is open in any window comes to the front. */
void
keep_window_open_path (KeepWindow *self, const char *path)
{
  for (const GList *link =
           gtk_application_get_windows (gtk_window_get_application (GTK_WINDOW (self)));
       link != NULL; link = link->next)
    if (present_if_open (link->data, path))
      return;
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    {
      gtk_window_present (GTK_WINDOW (self));
      keep_folder_dialog_show (GTK_WINDOW (self), path, on_room_chosen);
    }
  else
    keep_window_add_page (self, keep_page_new_for_path (path));
}

/* Does nothing without a file. */
void
keep_window_open_file (KeepWindow *self, GFile *file)
{
  if (file != NULL && g_file_peek_path (file) != NULL)
    keep_window_open_path (self, g_file_peek_path (file));
  else if (file != NULL)
    keep_show_toast (self->toasts, _ ("Only a local file can be opened"));
}

static gboolean
on_drop (KeepWindow *self, const GValue *value)
{
  for (const GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    keep_window_open_file (self, link->data);
  return TRUE;
}

static void
list_recent (KeepWindow *self)
{
  g_auto (GStrv) paths = keep_recent_list ();

  g_menu_remove_all (self->recent_section);
  for (gsize i = 0; paths[i] != NULL; i++)
    {
      g_autofree char *place = keep_path_dup_label (paths[i]);
      g_autofree char *label = keep_dup_menu_label (
          g_utf8_offset_to_pointer (place, MAX (0, g_utf8_strlen (place, -1) - 60)));
      g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

      g_menu_item_set_action_and_target (item, "win.open-path", "^ay", paths[i]);
      g_menu_append_item (self->recent_section, item);
    }
}

/* Each tab with unsaved work asks in turn, and its answer closes the window again. */
static gboolean
keep_window_close_request (GtkWindow *window)
{
  KeepWindow *self = KEEP_WINDOW (window);

  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    if (!keep_page_can_close_at_once (get_nth_page (self, i)))
      {
        self->is_closing = TRUE;
        adw_tab_view_close_page (self->tabs, adw_tab_view_get_nth_page (self->tabs, i));
        return GDK_EVENT_STOP;
      }
  return GTK_WINDOW_CLASS (keep_window_parent_class)->close_request (window);
}

static void
keep_window_dispose (GObject *object)
{
  KEEP_WINDOW (object)->is_disposed = TRUE;
  g_clear_pointer (&KEEP_WINDOW (object)->offered_drafts, g_ptr_array_unref);
  G_OBJECT_CLASS (keep_window_parent_class)->dispose (object);
}

static void
keep_window_class_init (KeepWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = keep_window_close_request;

  g_type_ensure (KEEP_TYPE_START_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, KEEP_RESOURCE ("app/keep-window.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepWindow, title);
  gtk_widget_class_bind_template_child (widget_class, KeepWindow, live_mark);
  gtk_widget_class_bind_template_child (widget_class, KeepWindow, undo_button);
  gtk_widget_class_bind_template_child (widget_class, KeepWindow, redo_button);
  gtk_widget_class_bind_template_child (widget_class, KeepWindow, save_button);
  gtk_widget_class_bind_template_child (widget_class, KeepWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, KeepWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, KeepWindow, start_page);
  gtk_widget_class_bind_template_child (widget_class, KeepWindow, tabs);
  gtk_widget_class_bind_template_child (widget_class, KeepWindow, drop_target);
  gtk_widget_class_bind_template_child (widget_class, KeepWindow, recent_section);
  gtk_widget_class_bind_template_callback (widget_class, on_close_page);
  gtk_widget_class_bind_template_callback (widget_class, on_drop);
  gtk_widget_class_bind_template_callback (widget_class, keep_window_update);
}

static void
keep_window_init (KeepWindow *self)
{
  GSettings *settings = keep_get_settings ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drop_target_set_gtypes (self->drop_target, &(GType){ GDK_TYPE_FILE_LIST }, 1);
  keep_window_init_actions (self);

  g_settings_bind (settings, "window-width", self, "default-width",
                   G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_GET | G_SETTINGS_BIND_SET);
  g_settings_bind (settings, "window-height", self, "default-height",
                   G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_GET | G_SETTINGS_BIND_SET);
  g_settings_bind (settings, "window-maximized", self, "maximized",
                   G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_GET | G_SETTINGS_BIND_SET);
  g_signal_connect_object (settings, "changed::recent-files", G_CALLBACK (list_recent), self,
                           G_CONNECT_SWAPPED);
  list_recent (self);
}

KeepWindow *
keep_window_new (GtkApplication *application)
{
  KeepWindow *self = g_object_new (KEEP_TYPE_WINDOW, "application", application, NULL);

  keep_window_update (self);
  return self;
}
