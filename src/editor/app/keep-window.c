/* A window and its tabs. */

#include "config.h"

#include "app/keep-action-search.h"
#include "app/keep-draft-offer.h"
#include "app/keep-start-page.h"
#include "app/keep-tab-actions.h"
#include "app/keep-window.h"
#include "dialogs/keep-folder-dialog.h"
#include "game/keep-tileset-dialog.h"
#include "page/keep-recent.h"
#include "widgets/keep-settings.h"
#include "widgets/keep-toast.h"
#include "widgets/keep-widgets.h"

struct _KeepWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  GtkWidget *live_mark;
  GtkWidget *undo_button;
  GtkWidget *redo_button;
  GtkWidget *save_button;
  AdwToastOverlay *toasts;
  GtkStack *stack;
  KeepStartPage *start_page;
  AdwTabView *tabs;
  GtkDropTarget *drop_target;
  GMenu *recent_section;

  KeepTabActions *tab_actions; /* NULL once the window is disposed */
  gboolean is_closing;         /* the window closes once its tabs have */
  guint logout_inhibitor;
};

G_DEFINE_FINAL_TYPE (KeepWindow, keep_window, ADW_TYPE_APPLICATION_WINDOW)

enum
{
  PROP_PAGE = 1,
};

static KeepPage *
get_nth_page (KeepWindow *self, int position)
{
  return KEEP_PAGE (adw_tab_page_get_child (adw_tab_view_get_nth_page (self->tabs, position)));
}

/* NULL on the start page. */
KeepPage *
keep_window_get_page (KeepWindow *self)
{
  AdwTabPage *tab = self->tab_actions != NULL ? adw_tab_view_get_selected_page (self->tabs) : NULL;

  return tab != NULL ? KEEP_PAGE (adw_tab_page_get_child (tab)) : NULL;
}

static char *
format_window_title (KeepWindow *self, const char *page_title)
{
  return g_strconcat (page_title, " – Tilekeep", NULL);
}

static char *
format_undo_tip (KeepWindow *self, const char *step)
{
  return step != NULL ? g_strdup_printf (_ ("Undo “%s” (Ctrl+Z)"), step) : NULL;
}

static char *
format_redo_tip (KeepWindow *self, const char *step)
{
  return step != NULL ? g_strdup_printf (_ ("Redo “%s” (Ctrl+Shift+Z)"), step) : NULL;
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
    {
      gtk_application_uninhibit (application, self->logout_inhibitor);
      self->logout_inhibitor = 0;
    }
}

static void
on_modified_changed (KeepWindow *self)
{
  KeepPage *page = keep_window_get_page (self);

  if (page != NULL && keep_page_is_modified (page))
    gtk_widget_add_css_class (self->save_button, "suggested-action");
  else
    gtk_widget_remove_css_class (self->save_button, "suggested-action");
  inhibit_logout (self);
}

/* The template binds the header to the page in front and to its document. Without those, a binding
 * leaves the last value standing, so that is cleared here. */
static void
follow_front_page (KeepWindow *self)
{
  KeepPage *page = keep_window_get_page (self);

  if (self->tab_actions == NULL)
    return;
  if (page == NULL)
    {
      gtk_window_set_title (GTK_WINDOW (self), "Tilekeep");
      g_object_set (self->title, "title", "Tilekeep", "subtitle", "", NULL);
      gtk_widget_set_visible (self->live_mark, FALSE);
    }
  if (page == NULL || keep_page_get_document (page) == NULL)
    {
      gtk_widget_set_tooltip_text (self->undo_button, NULL);
      gtk_widget_set_tooltip_text (self->redo_button, NULL);
    }
  g_object_notify (G_OBJECT (self), "page");
  gtk_widget_set_visible (self->save_button, page != NULL);
  gtk_stack_set_visible_child (self->stack, page != NULL ? GTK_WIDGET (self->tabs)
                                                         : GTK_WIDGET (self->start_page));
  keep_enable_action (self, "close-tab", page != NULL);
  keep_tab_actions_set_page (self->tab_actions, page);
  on_modified_changed (self);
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
  follow_front_page (self);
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

static void
on_close_tab (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  AdwTabView *tabs = KEEP_WINDOW (self)->tabs;

  adw_tab_view_close_page (tabs, adw_tab_view_get_selected_page (tabs));
}

static void
on_search_actions (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_action_search_show (self);
}

static gboolean
escape_markup (GBinding *binding, const GValue *text, GValue *markup, gpointer data)
{
  g_value_take_string (markup, g_markup_escape_text (g_value_get_string (text), -1));
  return TRUE;
}

static void
on_close_wanted (KeepWindow *self, GtkWidget *page)
{
  adw_tab_view_close_page (self->tabs, adw_tab_view_get_page (self->tabs, page));
}

static void add_page (KeepWindow *self, KeepPage *page);

static void
on_page_wanted (KeepWindow *self, GtkWidget *page)
{
  if (gtk_widget_get_parent (page) == NULL)
    add_page (self, KEEP_PAGE (page));
  else
    adw_tab_view_set_selected_page (self->tabs, adw_tab_view_get_page (self->tabs, page));
}

static void
add_page (KeepWindow *self, KeepPage *page)
{
  AdwTabPage *tab = adw_tab_view_append (self->tabs, GTK_WIDGET (page));

  g_object_bind_property (page, "title", tab, "title", G_BINDING_SYNC_CREATE);
  g_object_bind_property (page, "busy", tab, "loading", G_BINDING_SYNC_CREATE);
  g_object_bind_property_full (page, "location", tab, "tooltip", G_BINDING_SYNC_CREATE,
                               escape_markup, NULL, NULL, NULL);
  g_signal_connect_object (page, "notify::modified", G_CALLBACK (on_modified_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "notify::document", G_CALLBACK (follow_front_page), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "close-decided", G_CALLBACK (on_close_decided), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "close-wanted", G_CALLBACK (on_close_wanted), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "page-wanted", G_CALLBACK (on_page_wanted), self,
                           G_CONNECT_SWAPPED);
  adw_tab_view_set_selected_page (self->tabs, tab);
  gtk_widget_grab_focus (GTK_WIDGET (page));
}

/* The draft takes the place of its file's tab, unless that has unsaved work of its own by now. */
static void
recover_draft (GtkWindow *window, KeepDraft *draft)
{
  KeepWindow *self = KEEP_WINDOW (window);

  for (int i = adw_tab_view_get_n_pages (self->tabs) - 1; i >= 0; i--)
    if (keep_page_shows (get_nth_page (self, i), keep_draft_get_room_path (draft)) &&
        keep_page_can_close_at_once (get_nth_page (self, i)))
      adw_tab_view_close_page (self->tabs, adw_tab_view_get_nth_page (self->tabs, i));
  add_page (self, keep_page_new_for_draft (draft));
}

void
keep_window_offer_drafts (KeepWindow *self)
{
  keep_offer_drafts (GTK_WINDOW (self), recover_draft);
}

void
keep_window_add_room (KeepWindow *self, KeepRoom *room, gboolean is_worth_saving)
{
  add_page (self, keep_page_new_for_room (room, is_worth_saving));
}

/* Returns the page, or NULL if @path is not open here. */
static KeepPage *
present_if_open (KeepWindow *self, const char *path)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    if (keep_page_shows (get_nth_page (self, i), path))
      {
        adw_tab_view_set_selected_page (self->tabs, adw_tab_view_get_nth_page (self->tabs, i));
        gtk_window_present (GTK_WINDOW (self));
        return get_nth_page (self, i);
      }
  return NULL;
}

static void
on_room_chosen (GtkWindow *window, const char *path)
{
  keep_window_open_path (KEEP_WINDOW (window), path);
}

/* Opens a room, or lists a folder's. A room that is open in any window comes to the front.
 * Returns its page, or NULL for a folder. */
KeepPage *
keep_window_open_path (KeepWindow *self, const char *path)
{
  KeepPage *page = NULL;

  for (const GList *link =
           gtk_application_get_windows (gtk_window_get_application (GTK_WINDOW (self)));
       link != NULL; link = link->next)
    if ((page = present_if_open (link->data, path)) != NULL)
      return page;
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    {
      gtk_window_present (GTK_WINDOW (self));
      keep_folder_dialog_show (GTK_WINDOW (self), path, on_room_chosen);
    }
  else
    add_page (self, page = keep_page_new_for_path (path));
  return page;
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
  guint n_images = 0;

  for (const GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    if (!keep_file_is_image (link->data))
      keep_window_open_file (self, link->data);
    else if (n_images++ == 0)
      g_action_group_activate_action (G_ACTION_GROUP (self), "add-image",
                                      g_variant_new_bytestring (g_file_peek_path (link->data)));
  if (n_images > 1)
    keep_show_toast (self->toasts, _ ("Tilesets are added one image at a time"));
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
keep_window_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, keep_window_get_page (KEEP_WINDOW (object)));
}

static void
keep_window_dispose (GObject *object)
{
  g_clear_object (&KEEP_WINDOW (object)->tab_actions);
  G_OBJECT_CLASS (keep_window_parent_class)->dispose (object);
}

static void
keep_window_class_init (KeepWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = keep_window_close_request;

  G_OBJECT_CLASS (klass)->get_property = keep_window_get_property;
  g_object_class_install_property (G_OBJECT_CLASS (klass), PROP_PAGE,
                                   keep_param_object ("page", KEEP_TYPE_PAGE));

  g_type_ensure (KEEP_TYPE_DOCUMENT);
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
  gtk_widget_class_bind_template_callback (widget_class, follow_front_page);
  gtk_widget_class_bind_template_callback (widget_class, format_window_title);
  gtk_widget_class_bind_template_callback (widget_class, format_undo_tip);
  gtk_widget_class_bind_template_callback (widget_class, format_redo_tip);
}

static void
keep_window_init (KeepWindow *self)
{
  static const GActionEntry entries[] = {
    { "close-tab", on_close_tab },
    { "search-actions", on_search_actions },
  };
  GSettings *settings = keep_get_settings ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drop_target_set_gtypes (self->drop_target, &(GType){ GDK_TYPE_FILE_LIST }, 1);
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  self->tab_actions = keep_tab_actions_new (G_ACTION_MAP (self));

  g_signal_connect_object (settings, "changed::recent-files", G_CALLBACK (list_recent), self,
                           G_CONNECT_SWAPPED);
  list_recent (self);
}

KeepWindow *
keep_window_new (GtkApplication *application)
{
  KeepWindow *self = g_object_new (KEEP_TYPE_WINDOW, "application", application, NULL);
  GSettings *settings = keep_get_settings ();
  GSettingsBindFlags flags =
      G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_GET | G_SETTINGS_BIND_SET;

  /* GTK resets "maximized" while it constructs a window, so these are bound afterwards. */
  g_settings_bind (settings, "window-width", self, "default-width", flags);
  g_settings_bind (settings, "window-height", self, "default-height", flags);
  g_settings_bind (settings, "window-maximized", self, "maximized", flags);
  follow_front_page (self);
  return self;
}
