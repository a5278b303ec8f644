#pragma once

#include "formats/tiled/keep-tiled-private.h"

/* How a map compares with one that came back before. */
typedef struct
{
  const KeepMapNote *note;
  guint64 n_shared;    /* the changes that both have */
  guint64 n_lacking;   /* those of the note that the map has not, or has otherwise */
  KeepMapNote *common; /* has only the shared ones */
  GHashTable *layers;  /* while comparing, by KeepLayer: whether the map has any of the note's
                          content there */
} KeepKinship;

void keep_kinship_init (KeepKinship *self, KeepReturn *coming);
void keep_kinship_clear (KeepKinship *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepKinship, keep_kinship_clear)
