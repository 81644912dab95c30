#pragma once

#include "formats/ballast-xml-private.h"
#include "formats/cube/ballast-cube-archive-private.h"

G_BEGIN_DECLS

/* Feeds @xml the whole of @member, which may be gzip data under the same name. */
gboolean ballast_cube_parse_xml (BallastXml *xml, BallastCubeArchive *archive, const BallastCubeMember *member,
                                 GCancellable *cancellable, GError **error);

G_END_DECLS
