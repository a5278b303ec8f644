#include "config.h"

#include "host/keep-observers-private.h"

struct _KeepObservers
{
  GHashTable *entries; /* from a key to an Entry */
};

typedef struct
{
  const KeepObserver *observer;
  gpointer data;
} Entry;

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  entry->observer->free (entry->data);
  g_free (entry);
}

KeepObservers *
keep_observers_new (void)
{
  KeepObservers *self = g_new (KeepObservers, 1);

  self->entries = g_hash_table_new_full (NULL, NULL, NULL, free_entry);
  return self;
}

void
keep_observers_free (KeepObservers *self)
{
  g_hash_table_unref (self->entries);
  g_free (self);
}

/* The observer takes the place of any other with that @key. */
void
keep_observers_add (KeepObservers *self,
                    gconstpointer key,
                    const KeepObserver *observer,
                    gpointer data)
{
  g_hash_table_insert (self->entries, (gpointer) key,
                       g_memdup2 (&(Entry){ observer, data }, sizeof (Entry)));
}

/* Returns the observer's data, or NULL. */
gpointer
keep_observers_find (KeepObservers *self, gconstpointer key)
{
  const Entry *entry = g_hash_table_lookup (self->entries, key);

  return entry != NULL ? entry->data : NULL;
}

void
keep_observers_remove (KeepObservers *self, gconstpointer key)
{
  g_hash_table_remove (self->entries, key);
}

void
keep_observers_remove_all (KeepObservers *self)
{
  g_hash_table_remove_all (self->entries);
}

void
keep_observers_note_changes (KeepObservers *self, const KeepChangeSet *changes)
{
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, self->entries); g_hash_table_iter_next (&iter, NULL, &item);)
    {
      const Entry *entry = item;

      entry->observer->changed (changes, entry->data);
    }
}

void
keep_observers_flush (KeepObservers *self)
{
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, self->entries); g_hash_table_iter_next (&iter, NULL, &item);)
    {
      const Entry *entry = item;

      if (entry->observer->flush != NULL)
        entry->observer->flush (entry->data);
    }
}
