/* Those who hear of each change to a hosted room. All of this runs on the room's worker. */

#pragma once

#include "edit/keep-change-set.h"

typedef struct
{
  /* After each change, and with the reverse if that is rolled back. */
  void (*changed) (const KeepChangeSet *changes, gpointer data);
  /* After each batch, when nothing of it can be rolled back any more. It may be NULL. */
  void (*flush) (gpointer data);
  GDestroyNotify free;
} KeepObserver;

typedef struct _KeepObservers KeepObservers;

KeepObservers *keep_observers_new (void);
void keep_observers_free (KeepObservers *self);
void keep_observers_add (KeepObservers *self,
                         gconstpointer key,
                         const KeepObserver *observer,
                         gpointer data);
gpointer keep_observers_find (KeepObservers *self, gconstpointer key);
void keep_observers_remove (KeepObservers *self, gconstpointer key);
void keep_observers_remove_all (KeepObservers *self);
void keep_observers_note_changes (KeepObservers *self, const KeepChangeSet *changes);
void keep_observers_flush (KeepObservers *self);
