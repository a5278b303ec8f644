/* A list model with a blank item for each line of a tree. A row finds its line by its position. */

#include "config.h"

#include "tree/keep-tree-model.h"

struct _KeepTreeModel
{
  GObject parent_instance;

  KeepFieldTree *tree;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
count_lines (GListModel *model)
{
  const KeepFieldTree *tree = KEEP_TREE_MODEL (model)->tree;

  return tree != NULL ? keep_field_tree_count_lines (tree) : 0;
}

static gpointer
make_item (GListModel *model, guint position)
{
  return position < count_lines (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_iface_init (GListModelInterface *iface)
{
  *iface = (GListModelInterface){ iface->g_iface, get_item_type, count_lines, make_item };
}

G_DEFINE_FINAL_TYPE_WITH_CODE (KeepTreeModel,
                               keep_tree_model,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_iface_init))

/* NULL until a tree has been given. */
KeepFieldTree *
keep_tree_model_get_tree (KeepTreeModel *self)
{
  return self->tree;
}

/* The view is told only of the difference in length, at the first line that differs, so that the
 * rows keep the focus and their place. The caller must then show each row again. */
void
keep_tree_model_take_tree (KeepTreeModel *self, KeepFieldTree *tree)
{
  g_autoptr (KeepFieldTree) old = self->tree;
  guint n_old = count_lines (G_LIST_MODEL (self));
  guint n_new = keep_field_tree_count_lines (tree);

  self->tree = tree;
  g_list_model_items_changed (G_LIST_MODEL (self),
                              old != NULL ? keep_field_tree_count_alike (old, tree) : 0,
                              n_old - MIN (n_old, n_new), n_new - MIN (n_old, n_new));
}

static void
keep_tree_model_finalize (GObject *object)
{
  g_clear_pointer (&KEEP_TREE_MODEL (object)->tree, keep_field_tree_free);
  G_OBJECT_CLASS (keep_tree_model_parent_class)->finalize (object);
}

static void
keep_tree_model_class_init (KeepTreeModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_tree_model_finalize;
}

static void
keep_tree_model_init (KeepTreeModel *self)
{
}
