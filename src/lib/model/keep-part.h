#pragma once

#include "base/keep-region.h"
#include "model/keep-record.h"
#include "profile/keep-layout.h"
#include "profile/keep-record-type.h"

G_BEGIN_DECLS

/**
 * KeepPart:
 * @json: its text
 * @pointer: where it lies in its record; empty for the record itself
 * @kind: its record's kind, but a child or an area's resident is an entity
 * @is_child: whether it is, or lies in, one of some part's `children`
 * @is_placed: whether it has a position; otherwise it is listed, not drawn
 * @x: its position in the world, in tiles
 * @y: likewise
 * @width: in tiles, for an area or a chunk; else 0
 * @height: likewise
 * @profile: (nullable): what says where its fields are; %NULL for our own format
 *
 * A record, or one of the records nested in it.
 */
typedef struct
{
  KeepJson json;
  const char *pointer;
  KeepKind kind;
  gboolean is_child;
  gboolean is_placed;
  double x;
  double y;
  double width;
  double height;
  KeepProfile *profile;
} KeepPart;

typedef void (*KeepPartFunc) (const KeepPart *part, gpointer user_data);

void keep_record_foreach_part (const KeepRecord *self,
                               KeepProfile *profile,
                               KeepPartFunc func,
                               gpointer user_data);
KeepPart keep_record_get_part (const KeepRecord *self, KeepProfile *profile);
gboolean keep_record_find_part (const KeepRecord *self,
                                KeepProfile *profile,
                                const char *pointer,
                                KeepPart *part);
KeepRect keep_record_get_bounds (const KeepRecord *self, KeepProfile *profile);

KeepRect keep_part_get_cells (const KeepPart *self);
const char *keep_part_get_position_pointer (const KeepPart *self, KeepProfile *profile);
const char *keep_part_find_position_text (const KeepPart *self, KeepProfile *profile);
char *keep_part_dup_type (const KeepPart *self);
char *keep_part_dup_name (const KeepPart *self);
char *keep_part_dup_title (const KeepPart *self);

/**
 * KeepBox:
 *
 * A rectangle in tiles that need not lie on the grid.
 */
typedef struct
{
  double x;
  double y;
  double width;
  double height;
} KeepBox;

KeepBox keep_box_from_rect (KeepRect cells);
KeepRect keep_box_get_cells (KeepBox box);

KeepBox keep_part_get_drawn_box (const KeepPart *self);
KeepRect keep_part_get_drawn_cells (const KeepPart *self);
KeepRect keep_profile_add_look_reach (KeepProfile *self, KeepRect cells);
KeepRect keep_profile_add_sprite_reach (KeepProfile *self, KeepRect cells);
gboolean keep_part_is_drawn_in (const KeepPart *self, const KeepRegion *region);
KeepBox keep_record_get_drawn_box (const KeepRecord *self, KeepProfile *profile);

/**
 * KeepStack:
 * @count: 1 where the slot does not say
 * @pointer: where the slot lies in its record
 * @item_pointer: (nullable): where the item lies in the slot; %NULL if it is the slot's name
 * @count_pointer: (nullable): likewise; %NULL if the layout has no counts
 *
 * So many of one item, in one slot.
 */
typedef struct
{
  const char *item;
  double count;
  KeepJson slot;
  const char *pointer;
  const char *item_pointer;
  const char *count_pointer;
} KeepStack;

typedef void (*KeepStackFunc) (const KeepStack *stack, gpointer user_data);

int keep_rate_count_name (const char *name);
void keep_profile_foreach_stack (
    KeepProfile *self, KeepKind kind, KeepJson record, KeepStackFunc func, gpointer user_data);

G_END_DECLS
