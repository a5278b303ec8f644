/* A list model over an array of records. Only the rows in sight have objects. */

#include "config.h"

#include "panels/keep-record-model.h"

struct _KeepRecordItem
{
  GObject parent_instance;

  KeepRecord *record;
};

G_DEFINE_FINAL_TYPE (KeepRecordItem, keep_record_item, G_TYPE_OBJECT)

static void
keep_record_item_finalize (GObject *object)
{
  keep_record_unref (KEEP_RECORD_ITEM (object)->record);
  G_OBJECT_CLASS (keep_record_item_parent_class)->finalize (object);
}

static void
keep_record_item_class_init (KeepRecordItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_record_item_finalize;
}

static void
keep_record_item_init (KeepRecordItem *self)
{
}

KeepRecord *
keep_record_item_get_record (KeepRecordItem *self)
{
  return self->record;
}

struct _KeepRecordModel
{
  GObject parent_instance;

  GPtrArray *records;
  /* Between the two signals of a change, this range of the records is not listed yet. */
  guint gap_start;
  guint gap_length;
};

static GType
get_item_type (GListModel *model)
{
  return KEEP_TYPE_RECORD_ITEM;
}

static guint
get_n_items (GListModel *model)
{
  const KeepRecordModel *self = KEEP_RECORD_MODEL (model);

  return self->records->len - self->gap_length;
}

static gpointer
get_item (GListModel *model, guint position)
{
  const KeepRecordModel *self = KEEP_RECORD_MODEL (model);
  KeepRecordItem *item;

  if (position >= get_n_items (model))
    return NULL;
  item = g_object_new (KEEP_TYPE_RECORD_ITEM, NULL);
  item->record = keep_record_ref (
      self->records->pdata[position < self->gap_start ? position : position + self->gap_length]);
  return item;
}

static void
list_model_iface_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (KeepRecordModel,
                               keep_record_model,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_iface_init))

static void
keep_record_model_finalize (GObject *object)
{
  g_ptr_array_unref (KEEP_RECORD_MODEL (object)->records);
  G_OBJECT_CLASS (keep_record_model_parent_class)->finalize (object);
}

static void
keep_record_model_class_init (KeepRecordModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_record_model_finalize;
}

static void
keep_record_model_init (KeepRecordModel *self)
{
  self->records = g_ptr_array_new ();
}

KeepRecordModel *
keep_record_model_new (void)
{
  return g_object_new (KEEP_TYPE_RECORD_MODEL, NULL);
}

GPtrArray *
keep_record_model_get_records (KeepRecordModel *self)
{
  return self->records;
}

/* Tells the view only of the range that differs, as a removal and then an insertion:
 * for both in one signal, GTK would make an object for every item. */
void
keep_record_model_set_records (KeepRecordModel *self, GPtrArray *records)
{
  g_autoptr (GPtrArray) old = self->records;
  guint shorter = MIN (old->len, records->len);
  guint head = 0;
  guint tail = 0;

  while (head < shorter && old->pdata[head] == records->pdata[head])
    head++;
  while (head + tail < shorter &&
         old->pdata[old->len - 1 - tail] == records->pdata[records->len - 1 - tail])
    tail++;

  self->records = g_ptr_array_ref (records);
  self->gap_start = head;
  self->gap_length = records->len - head - tail;
  g_list_model_items_changed (G_LIST_MODEL (self), head, old->len - head - tail, 0);
  self->gap_length = 0;
  g_list_model_items_changed (G_LIST_MODEL (self), head, 0, records->len - head - tail);
}
