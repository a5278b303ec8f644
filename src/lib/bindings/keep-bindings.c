#include "config.h"

#include "base/keep-error-private.h"
#include "bindings/keep-bindings.h"
#include "edit/keep-change-set-private.h"
#include "edit/keep-transaction-private.h"
#include "model/keep-layers.h"

G_DEFINE_BOXED_TYPE (KeepReport, keep_report, keep_report_ref, keep_report_unref)
