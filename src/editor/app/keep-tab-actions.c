/* The window's actions that go to the tab in front, wherever the focus is. Each is enabled by the
 * property "can-NAME" of that tab's page, or of the page's document. */

#include "config.h"

#include "app/keep-tab-actions.h"
#include "panels/keep-inspector.h"
#include "widgets/keep-widgets.h"

struct _KeepTabActions
{
  GObject parent_instance;

  GPtrArray *actions;
  GBindingGroup *page_bindings;
  GBindingGroup *document_bindings;
};

G_DEFINE_FINAL_TYPE (KeepTabActions, keep_tab_actions, G_TYPE_OBJECT)

static void
on_page_action (KeepTabActions *self, GVariant *parameter, GAction *action)
{
  g_autoptr (GtkWidget) page = g_binding_group_dup_source (self->page_bindings);
  g_autofree char *name = g_strconcat ("page.", g_action_get_name (action), NULL);

  gtk_widget_activate_action (page, name, NULL);
}

/* Typing that is not in the room yet is the first thing to undo. */
static void
on_undo (KeepTabActions *self)
{
  g_autoptr (KeepPage) page = g_binding_group_dup_source (self->page_bindings);

  if (!keep_inspector_undo_typing (keep_get_window (page)))
    keep_document_undo (keep_page_get_document (page));
}

static void
on_redo (KeepTabActions *self)
{
  g_autoptr (KeepDocument) document = g_binding_group_dup_source (self->document_bindings);

  keep_document_redo (document);
}

/* Call this again when the page gets another document. @page is NULL without a tab. */
void
keep_tab_actions_set_page (KeepTabActions *self, KeepPage *page)
{
  g_binding_group_set_source (self->page_bindings, NULL);
  g_binding_group_set_source (self->document_bindings, NULL);
  for (guint i = 0; i < self->actions->len; i++)
    g_simple_action_set_enabled (self->actions->pdata[i], FALSE);
  if (page == NULL)
    return;
  g_binding_group_set_source (self->page_bindings, page);
  g_binding_group_set_source (self->document_bindings, keep_page_get_document (page));
}

static void
keep_tab_actions_finalize (GObject *object)
{
  KeepTabActions *self = KEEP_TAB_ACTIONS (object);

  g_object_unref (self->page_bindings);
  g_object_unref (self->document_bindings);
  g_ptr_array_unref (self->actions);
  G_OBJECT_CLASS (keep_tab_actions_parent_class)->finalize (object);
}

static void
keep_tab_actions_class_init (KeepTabActionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_tab_actions_finalize;
}

static void
keep_tab_actions_init (KeepTabActions *self)
{
  self->actions = g_ptr_array_new_with_free_func (g_object_unref);
  self->page_bindings = g_binding_group_new ();
  self->document_bindings = g_binding_group_new ();
}

static void
add_action (KeepTabActions *self, GBindingGroup *bindings, const char *name, GCallback handler)
{
  GSimpleAction *action = g_simple_action_new (name, NULL);
  g_autofree char *property = g_strconcat ("can-", name, NULL);

  g_simple_action_set_enabled (action, FALSE);
  g_signal_connect_object (action, "activate", handler, self, G_CONNECT_SWAPPED);
  g_binding_group_bind (bindings, property, action, "enabled", G_BINDING_SYNC_CREATE);
  g_ptr_array_add (self->actions, action);
}

KeepTabActions *
keep_tab_actions_new (GActionMap *map)
{
  static const char *const of_page[] = { "save",           "save-as",       "reload",
                                         "review-layout",  "compare",       "export-map",
                                         "bring-back-map", "game-settings", "add-tileset" };
  KeepTabActions *self = g_object_new (KEEP_TYPE_TAB_ACTIONS, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (of_page); i++)
    add_action (self, self->page_bindings, of_page[i], G_CALLBACK (on_page_action));
  add_action (self, self->document_bindings, "undo", G_CALLBACK (on_undo));
  add_action (self, self->document_bindings, "redo", G_CALLBACK (on_redo));
  for (guint i = 0; i < self->actions->len; i++)
    g_action_map_add_action (map, self->actions->pdata[i]);
  return self;
}
