#include "config.h"

#include "model/keep-source-private.h"

G_DEFINE_INTERFACE (KeepSource, keep_source, G_TYPE_OBJECT)

static void
keep_source_default_init (KeepSourceInterface *iface)
{
}
