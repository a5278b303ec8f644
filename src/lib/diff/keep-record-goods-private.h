#pragma once

#include "diff/keep-goods-private.h"

/* A record's text, which is being changed. */
typedef struct
{
  KeepProfile *profile;
  KeepKind kind;
  char *text;          /* NULL once it is gone */
  gboolean by_variant; /* whether an item is named as keep_list_variants() does */
} KeepRecordGoods;

void keep_record_goods_remove (
    KeepRecordGoods *self, const char *item, double count, KeepJson model, gboolean takes_bags);
void keep_record_goods_add (KeepRecordGoods *self, const char *item, double count, KeepJson model);
void
keep_record_goods_add_more (KeepRecordGoods *self, const char *item, double count, KeepJson model);
