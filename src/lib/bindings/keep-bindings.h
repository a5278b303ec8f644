/* What other languages need through GObject introspection, which cannot pass a structure by value.
 */

#pragma once

#include "build/keep-build.h"
#include "check/keep-report.h"
#include "diff/keep-diff.h"
#include "formats/tiled/keep-tiled.h"
#include "model/keep-room.h"
#include "storage/backup/keep-backup.h"

G_BEGIN_DECLS

KEEP_API GType keep_report_get_type (void);

G_END_DECLS
