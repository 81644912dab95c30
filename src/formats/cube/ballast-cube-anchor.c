#include "formats/cube/ballast-cube-anchor-private.h"

#include "formats/ballast-text-private.h"
#include "formats/cube/ballast-cube-xml-private.h"
#include "model/ballast-arrays-private.h"
#include "model/ballast-trial-builder-private.h"

#include <glib/gi18n-lib.h>

enum
{
  MAX_ELEMENTS = 10000000, /* of each kind */
  MAX_METRICS = 10000,
  MAX_SYSTEM_DEPTH = 64,
  MAX_TEXT_LENGTH = BALLAST_MAX_NAME_SIZE + 1, /* enough to be refused as a name */
  MAX_PLACE_NAME_LENGTH = 255,
  ROOT_NODE_DEPTH = 2, /* <cube>, <program> */
};

typedef enum
{
  OTHER,
  CUBE,
  METRIC,
  REGION,
  NODE,
  PLACE,
  GROUP,
  LOCATION,
} Element;

/* A machine, rack or node of the system tree. */
typedef struct
{
  const char *name;
  const char *class;
} Place;

/* A process, or a GPU's context. */
typedef struct
{
  const char *name;
  const char *type;
  const char *host;
  const char *creator; /* nullable: the name of a process */
  guint32 rank;
} Group;

typedef struct
{
  Element element;
  guint32 index; /* among those of its kind */
} Open;

typedef struct
{
  BallastCubeAnchor *anchor;
  GArray *open;
  GArray *places; /* those that are open */
  GArray *groups;
  GHashTable *region_of_id;
  GHashTable *metric_ids;
  GHashTable *process_of_name;
  GString *text;
} Parser;

static void
parser_clear (Parser *self)
{
  g_array_unref (self->open);
  g_array_unref (self->places);
  g_array_unref (self->groups);
  g_hash_table_unref (self->region_of_id);
  g_hash_table_unref (self->metric_ids);
  g_hash_table_unref (self->process_of_name);
  g_string_free (self->text, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Parser, parser_clear)

const char *
ballast_cube_anchor_get_attribute (const BallastCubeAnchor *self, const char *key)
{
  for (guint i = 0; i < self->attributes->len; i += 2)
    if (g_str_equal (self->attributes->pdata[i], key))
      return self->attributes->pdata[i + 1];
  return "";
}

void
ballast_cube_anchor_free (BallastCubeAnchor *self)
{
  g_string_chunk_free (self->text);
  g_ptr_array_unref (self->attributes);
  g_array_unref (self->metrics);
  g_array_unref (self->regions);
  g_array_unref (self->nodes);
  g_array_unref (self->threads);
  g_free (self);
}

/* Cube 4.0 has the system tree's older names. */
static Element
identify (const char *name)
{
  static const struct
  {
    const char *name;
    Element element;
  } elements[] = {
    { "cnode", NODE },          { "location", LOCATION },    { "region", REGION },   { "metric", METRIC },
    { "locationgroup", GROUP }, { "systemtreenode", PLACE }, { "cube", CUBE },       { "machine", PLACE },
    { "node", PLACE },          { "process", GROUP },        { "thread", LOCATION },
  };

  for (guint i = 0; i < G_N_ELEMENTS (elements); i++)
    if (g_str_equal (name, elements[i].name))
      return elements[i].element;
  return OTHER;
}

static const char *
intern (Parser *self, const char *text)
{
  return g_string_chunk_insert_const (self->anchor->text, text != NULL ? text : "");
}

static const char *
get_attribute (Parser *self, BallastXml *xml, const char *name)
{
  return intern (self, ballast_xml_get_attribute (xml, name));
}

static Open
get_innermost (Parser *self)
{
  return self->open->len > 0 ? g_array_index (self->open, Open, self->open->len - 1) : (Open){ OTHER };
}

static gboolean
refuse_element (BallastXml *xml, const char *name, GError **error)
{
  return ballast_fail_at_line (error, ballast_xml_get_line (xml),
                               _ ("<%s> is out of place, or a number of it is missing, repeated or unknown."), name);
}

static gboolean
check_count (const char *name, guint count, guint limit, GError **error)
{
  if (count < limit)
    return TRUE;
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("The file is past the limit of %1$'u for <%2$s>."), limit,
               name);
  return FALSE;
}

/* The node's name. Without a node, as on a Blue Gene, only the whole way down from the machine tells hosts apart. */
static const char *
name_host (Parser *self)
{
  g_autoptr (GString) way = g_string_new (NULL);

  for (guint i = 0; i < self->places->len; i++)
    {
      const Place *place = &g_array_index (self->places, Place, i);

      if (g_str_equal (place->class, "node"))
        return place->name + (g_str_has_prefix (place->name, "node ") ? strlen ("node ") : 0);
      if (i > 0 || self->places->len == 1)
        g_string_append_printf (way, "%s%s", way->len > 0 ? ", " : "", place->name);
    }
  return intern (self, way->str);
}

static GArray *
get_array (Parser *self, Element element)
{
  GArray *arrays[] = {
    [METRIC] = self->anchor->metrics, [REGION] = self->anchor->regions, [NODE] = self->anchor->nodes,
    [PLACE] = self->places,           [GROUP] = self->groups,           [LOCATION] = self->anchor->threads,
  };

  return arrays[element];
}

/* Returns whether the element is sound. */
static gboolean
add_element (Parser *self, BallastXml *xml, const char *name, Element element)
{
  GArray *array = get_array (self, element);
  Open outer = get_innermost (self);
  guint id = ballast_xml_get_index (xml, "id", ballast_xml_get_index (xml, "Id", BALLAST_NONE));

  switch (element)
    {
    case METRIC:
      g_array_append_vals (array,
                           &(BallastCubeMetric){ id, "", get_attribute (self, xml, "type"), "", "", "",
                                                 g_str_equal (get_attribute (self, xml, "viztype"), "GHOST") },
                           1);
      return id != BALLAST_NONE && (g_array_index (array, BallastCubeMetric, array->len - 1).is_ghost ||
                                    g_hash_table_add (self->metric_ids, GUINT_TO_POINTER (id)));
    case REGION:
      g_array_append_vals (array,
                           &(BallastCubeRegion){ id, "", get_attribute (self, xml, "mod"),
                                                 ballast_xml_get_index (xml, "begin", 0),
                                                 ballast_xml_get_index (xml, "end", 0) },
                           1);
      return id != BALLAST_NONE &&
             g_hash_table_insert (self->region_of_id, GUINT_TO_POINTER (id), GUINT_TO_POINTER (array->len));
    case NODE:
      {
        guint callee = ballast_xml_get_index (xml, "calleeId", BALLAST_NONE);
        BallastCubeNode node = { id, ballast_index_table_lookup (self->region_of_id, GUINT_TO_POINTER (callee)),
                                 outer.element == NODE ? outer.index : BALLAST_NONE, 0,
                                 ballast_xml_get_index (xml, "line", 0) };

        g_array_append_val (array, node);
        return node.region != BALLAST_NONE && (outer.element == NODE || self->open->len == ROOT_NODE_DEPTH);
      }
    case PLACE:
      g_array_append_vals (array, &(Place){ "", intern (self, name) }, 1);
      return TRUE;
    case GROUP:
      g_array_append_vals (array, &(Group){ "", "", name_host (self) }, 1);
      return TRUE;
    default:
      g_array_append_vals (array, &(BallastCubeLocation){ id, .group = outer.index, .name = "", .type = "" }, 1);
      return id != BALLAST_NONE && outer.element == GROUP;
    }
}

static void
add_attribute (Parser *self, BallastXml *xml)
{
  Open outer = get_innermost (self);

  if (outer.element == CUBE && self->anchor->attributes->len < MAX_ELEMENTS)
    {
      g_ptr_array_add (self->anchor->attributes, (gpointer) get_attribute (self, xml, "key"));
      g_ptr_array_add (self->anchor->attributes, (gpointer) get_attribute (self, xml, "value"));
    }
  else if (outer.element == GROUP && strcasestr (get_attribute (self, xml, "key"), "creat") != NULL)
    g_array_index (self->groups, Group, outer.index).creator = get_attribute (self, xml, "value");
}

static gboolean
start_element (gpointer data, BallastXml *xml, const char *name, GError **error)
{
  Parser *self = data;
  Open open = { identify (name) };
  GArray *array = get_array (self, open.element);
  guint limit = open.element == METRIC ? MAX_METRICS : open.element == PLACE ? MAX_SYSTEM_DEPTH : MAX_ELEMENTS;

  open.index = array != NULL ? array->len : 0;
  if (!check_count (name, open.index, limit, error) || !check_count (name, self->open->len, MAX_ELEMENTS, error))
    return FALSE;
  if ((open.element == CUBE) != (self->open->len == 0) ||
      (array != NULL && !add_element (self, xml, name, open.element)))
    return refuse_element (xml, name, error);
  if (g_str_equal (name, "attr"))
    add_attribute (self, xml);

  g_array_append_val (self->open, open);
  g_string_truncate (self->text, 0);
  return TRUE;
}

/* Where the text of the element @name goes, or NULL. */
static const char **
find_field (Parser *self, Open owner, const char *name)
{
  static const struct
  {
    Element owner;
    const char *name;
    gsize offset;
  } fields[] = {
    { METRIC, "uniq_name", offsetof (BallastCubeMetric, name) },
    { METRIC, "dtype", offsetof (BallastCubeMetric, data_type) },
    { METRIC, "uom", offsetof (BallastCubeMetric, unit) },
    { METRIC, "descr", offsetof (BallastCubeMetric, description) },
    { REGION, "name", offsetof (BallastCubeRegion, name) },
    { PLACE, "name", offsetof (Place, name) },
    { PLACE, "class", offsetof (Place, class) },
    { GROUP, "name", offsetof (Group, name) },
    { GROUP, "type", offsetof (Group, type) },
    { LOCATION, "name", offsetof (BallastCubeLocation, name) },
    { LOCATION, "type", offsetof (BallastCubeLocation, type) },
  };
  GArray *array = get_array (self, owner.element);

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    if (fields[i].owner == owner.element && g_str_equal (fields[i].name, name))
      return (gpointer) (array->data + (gsize) owner.index * g_array_get_element_size (array) + fields[i].offset);
  return NULL;
}

static gboolean
end_element (gpointer data, BallastXml *xml, const char *name, GError **error)
{
  Parser *self = data;
  Open closed = get_innermost (self);

  g_array_set_size (self->open, self->open->len - 1);
  if (closed.element == NODE)
    g_array_index (self->anchor->nodes, BallastCubeNode, closed.index).end = self->anchor->nodes->len;
  if (closed.element == PLACE)
    g_array_set_size (self->places, closed.index);

  Open owner = get_innermost (self);
  const char **field = find_field (self, owner, name);
  guint64 rank = 0;

  ballast_xml_restore_raw (self->text);

  /* Every thread repeats the names of the places around it. */
  if (owner.element == PLACE)
    g_string_truncate (self->text, MAX_PLACE_NAME_LENGTH);
  if (field != NULL)
    *field = intern (self, owner.element == REGION ? self->text->str : g_strstrip (self->text->str));
  else if ((owner.element == GROUP || owner.element == LOCATION) && g_str_equal (name, "rank"))
    {
      if (!g_ascii_string_to_unsigned (g_strstrip (self->text->str), 10, 0, G_MAXINT32, &rank, NULL))
        return refuse_element (xml, name, error);
      if (owner.element == GROUP)
        g_array_index (self->groups, Group, owner.index).rank = rank;
      else
        g_array_index (self->anchor->threads, BallastCubeLocation, owner.index).number = rank;
    }
  g_string_truncate (self->text, 0);
  return TRUE;
}

static gboolean
add_text (gpointer data, const char *text, gsize length, GError **error)
{
  Parser *self = data;

  g_string_append_len (self->text, text, (gssize) MIN (length, MAX_TEXT_LENGTH - self->text->len));
  return TRUE;
}

static int
compare_locations (gconstpointer a, gconstpointer b)
{
  const BallastCubeLocation *left = a;
  const BallastCubeLocation *right = b;
  const guint32 keys[][2] = {
    { left->rank, right->rank },     { left->kind, right->kind }, { left->context, right->context },
    { left->number, right->number }, { left->id, right->id },
  };
  int order = 0;

  for (guint i = 0; i < G_N_ELEMENTS (keys) && order == 0; i++)
    order = ballast_compare_indexes (&keys[i][0], &keys[i][1]);
  return order;
}

/* A GPU's group has a rank of its own, after those of the processes. It belongs to the process that it names. */
static void
place_in_group (Parser *self, BallastCubeLocation *location)
{
  const Group *group = &g_array_index (self->groups, Group, location->group);
  gboolean is_device = g_str_equal (group->type, "accelerator");
  guint creator = is_device && group->creator != NULL
                      ? ballast_index_table_lookup (self->process_of_name, group->creator)
                      : BALLAST_NONE;

  location->host = group->host;
  location->rank = creator != BALLAST_NONE ? g_array_index (self->groups, Group, creator).rank : group->rank;
  location->context = is_device ? group->rank : 0;
  location->kind = is_device || g_str_equal (location->type, "gpu") || g_str_has_prefix (location->type, "accelerator")
                       ? BALLAST_THREAD_GPU
                       : BALLAST_THREAD_CPU;
}

static gboolean
order_threads (Parser *self, GError **error)
{
  GArray *threads = self->anchor->threads;
  guint n_kept = 0;

  for (guint i = 0; i < self->groups->len; i++)
    if (g_str_equal (g_array_index (self->groups, Group, i).type, "process"))
      ballast_index_table_insert (self->process_of_name, g_array_index (self->groups, Group, i).name, i);

  self->anchor->n_locations = threads->len;
  g_array_sort (threads, ballast_compare_indexes);
  for (guint i = 0; i < threads->len; i++)
    {
      BallastCubeLocation location = g_array_index (threads, BallastCubeLocation, i);

      if (location.id != i)
        return ballast_fail (error, _ ("The locations are not numbered from 0 without gaps."));
      place_in_group (self, &location);
      if (!g_str_equal (location.type, "metric"))
        g_array_index (threads, BallastCubeLocation, n_kept++) = location;
    }
  g_array_sort (g_array_set_size (threads, n_kept), compare_locations);
  return (n_kept > 0 && self->anchor->nodes->len > 0) ||
         ballast_fail (error, _ ("The profile holds no timer with values."));
}

BallastCubeAnchor *
ballast_cube_anchor_read (BallastCubeArchive *archive, GCancellable *cancellable, GError **error)
{
  static const BallastXmlHandler handler = { start_element, end_element, add_text };
  const BallastCubeMember *member = ballast_cube_archive_find (archive, BALLAST_CUBE_ANCHOR, error);

  if (member == NULL)
    return NULL;

  g_autoptr (BallastCubeAnchor) self = g_new (BallastCubeAnchor, 1);

  *self = (BallastCubeAnchor){
    .text = g_string_chunk_new (1 << 16),
    .attributes = g_ptr_array_new (),
    .metrics = g_array_new (FALSE, FALSE, sizeof (BallastCubeMetric)),
    .regions = g_array_new (FALSE, FALSE, sizeof (BallastCubeRegion)),
    .nodes = g_array_new (FALSE, FALSE, sizeof (BallastCubeNode)),
    .threads = g_array_new (FALSE, FALSE, sizeof (BallastCubeLocation)),
  };

  g_auto (Parser) parser = {
    .anchor = self,
    .open = g_array_new (FALSE, FALSE, sizeof (Open)),
    .places = g_array_new (FALSE, FALSE, sizeof (Place)),
    .groups = g_array_new (FALSE, FALSE, sizeof (Group)),
    .region_of_id = g_hash_table_new (NULL, NULL),
    .metric_ids = g_hash_table_new (NULL, NULL),
    .process_of_name = g_hash_table_new (g_str_hash, g_str_equal),
    .text = g_string_new (NULL),
  };
  g_autoptr (BallastXml) xml = ballast_xml_new (&handler, &parser);

  if (ballast_cube_parse_xml (xml, archive, member, cancellable, error) && order_threads (&parser, error))
    return g_steal_pointer (&self);
  g_prefix_error (error, "%s: ", member->name);
  return NULL;
}
