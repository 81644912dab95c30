#include "formats/hpctoolkit/ballast-hpc-xml-tree-private.h"

#include "formats/ballast-text-private.h"
#include "formats/hpctoolkit/ballast-hpc-xml-sums-private.h"

#include <glib/gi18n-lib.h>

/* The `f` of a Procedure that is a root wherever it stands. Others are roots only at the top. */
#define MARK_SEPARATE_ROOT 2
#define MARK_ROOT 4

typedef enum
{
  ELEMENT_OTHER, /* is no row, and its values say nothing new */
  ELEMENT_INLINE_SITE,
  ELEMENT_DATA,
  ELEMENT_SCOPE,
  ELEMENT_STATEMENT,
} ElementType;

/* An open element. What it does not say itself, it takes from the one around it. */
typedef struct
{
  ElementType type;
  BallastKind kind;
  BallastHpcPlace place;
  guint node;
  guint slot;
  BallastHpcMark mark;
  guint first_sibling; /* among the lines that later ones can join */
  guint first_line;    /* among the lines of the open frames */
  gboolean counts_lines;
  gboolean is_placeholder;

  guint scope;
  const char *scope_file;
  guint frame; /* a position among the open elements; 0 outside all frames */
  guint procedure;
  guint call_line;
} Element;

typedef struct
{
  guint32 symbol;
  guint32 slot;
  guint32 hidden; /* the entry of the same symbol in a scope further up, plus one */
} Sibling;

struct _BallastHpcXmlTree
{
  BallastHpcXmlHeader *header;
  BallastTrialBuilder *builder;
  BallastHpcXmlSums *sums;
  gboolean is_flat;
  gboolean merges_lines;
  const char *inline_name;
  gboolean has_stray_values;

  Element *elements;
  guint depth;
  guint capacity;
  GArray *siblings;
  GArray *latest_sibling; /* by symbol: an entry among the siblings, plus one */
  GArray *lines;
};

BallastHpcXmlTree *
ballast_hpc_xml_tree_new (BallastHpcXmlHeader *header, BallastTrialBuilder *builder, gboolean merges_lines)
{
  BallastHpcXmlTree *self = g_new0 (BallastHpcXmlTree, 1);

  self->header = header;
  self->builder = builder;
  self->sums = ballast_hpc_xml_sums_new (header->metrics, builder);
  self->is_flat = header->metrics->is_flat;
  self->merges_lines = merges_lines;
  self->inline_name = ballast_hpc_code_intern_name (header->code, "<inline>");
  self->siblings = g_array_new (FALSE, FALSE, sizeof (Sibling));
  self->latest_sibling = g_array_new (FALSE, TRUE, sizeof (guint32));
  self->lines = ballast_index_array_new ();

  self->capacity = 64;
  self->elements = g_new (Element, self->capacity);
  self->elements[0] = (Element){
    .type = ELEMENT_DATA,
    .scope = self->is_flat ? BALLAST_ACCOUNT_PROCEDURES : BALLAST_ACCOUNT_TREE,
    .procedure = BALLAST_NONE,
  };
  return self;
}

void
ballast_hpc_xml_tree_free (BallastHpcXmlTree *self)
{
  ballast_hpc_xml_sums_free (self->sums);
  g_free (self->elements);
  g_array_unref (self->siblings);
  g_array_unref (self->latest_sibling);
  g_array_unref (self->lines);
  g_free (self);
}

BallastHpcXmlTable *
ballast_hpc_xml_tree_get_table (BallastHpcXmlTree *self)
{
  return ballast_hpc_xml_sums_get_table (self->sums);
}

/* A line, or "first-last". */
static void
read_lines (BallastXml *xml, BallastHpcPlace *place)
{
  place->line = ballast_xml_get_index (xml, "l", BALLAST_NONE);
  place->last_line = 0;
  if (place->line != BALLAST_NONE)
    return;

  const char *text = ballast_xml_get_attribute (xml, "l");

  place->line = 0;
  if (text != NULL && ballast_scan_index (&text, &place->line) && *text++ == '-')
    ballast_scan_index (&text, &place->last_line);
}

static void
read_place (BallastHpcXmlTree *self, Element *element, BallastXml *xml)
{
  element->place.file = ballast_hpc_xml_header_look_up (self->header, BALLAST_HPC_FILES, xml, "f", element->place.file);
  read_lines (xml, &element->place);
}

static void
read_name (BallastHpcXmlTree *self, Element *element, BallastXml *xml)
{
  element->place.name = ballast_hpc_xml_header_look_up (self->header, BALLAST_HPC_PROCEDURES, xml, "n", NULL);
  element->place.module =
      ballast_hpc_xml_header_look_up (self->header, BALLAST_HPC_MODULES, xml, "lm", element->place.module);
  read_place (self, element, xml);
}

static void
open_values (BallastHpcXmlTree *self, Element *element, ElementType type, BallastKind kind, BallastXml *xml)
{
  element->type = type;
  element->kind = kind;
  element->node = ballast_xml_get_index (xml, "i", 0);
  element->mark = ballast_hpc_xml_sums_open (self->sums);
}

static void
open_scope (BallastHpcXmlTree *self, Element *element, BallastKind kind, guint symbol, BallastXml *xml)
{
  open_values (self, element, ELEMENT_SCOPE, kind, xml);
  element->slot = ballast_hpc_xml_sums_add_slot (self->sums, element->node);
  element->scope = ballast_trial_builder_add_scope (self->builder, element->scope, symbol, element->slot, kind);
  element->scope_file = element->place.file;
  element->first_sibling = self->siblings->len;
  if (element->call_line != 0 && ballast_kind_is_frame (kind))
    ballast_trial_builder_set_call_line (self->builder, element->scope, element->call_line);
  element->call_line = 0;
}

static gboolean
is_placeholder (BallastHpcXmlTree *self, const Element *element)
{
  const char *name = element->place.name;

  if (name == NULL || self->is_flat)
    return FALSE;

  guint mark = GPOINTER_TO_UINT (g_hash_table_lookup (self->header->marks, name));

  return mark == MARK_ROOT || mark == MARK_SEPARATE_ROOT ||
         (element->frame == 0 &&
          (mark != 0 || g_str_has_suffix (name, " root>") || g_str_equal (name, "<partial call paths>")));
}

static void
open_frame (BallastHpcXmlTree *self, Element *element, BallastKind kind, BallastXml *xml)
{
  element->is_placeholder = is_placeholder (self, element);
  element->procedure = ballast_hpc_code_get_procedure (self->header->code, &element->place, element->is_placeholder);
  element->frame = self->depth;
  element->first_line = self->lines->len;
  open_scope (self, element, kind, element->procedure, xml);
}

/* A line of another file than the scope's would point at the wrong text. */
static void
open_call_site (Element *element)
{
  element->call_line = element->place.file == element->scope_file ? element->place.line : 0;
}

static void
open_inlined (BallastHpcXmlTree *self, Element *element, gboolean is_alien, BallastXml *xml)
{
  read_name (self, element, xml);

  const char *name = element->place.name;

  if (name == NULL || *name == '\0')
    {
      element->type = ELEMENT_INLINE_SITE;
      open_call_site (element);
    }
  else if (element->frame == 0)
    open_frame (self, element, BALLAST_KIND_PROCEDURE, xml);
  else if (is_alien && name != self->inline_name)
    {
      /* Without a site, hpcprof gives the inlined statements to the enclosing frame, and some of them to this one too.
       */
      if (element[-1].type != ELEMENT_INLINE_SITE && !self->is_flat)
        element->counts_lines = self->elements[element->frame].counts_lines = TRUE;
      open_frame (self, element, BALLAST_KIND_INLINED, xml);
    }
}

static void
read_value (BallastHpcXmlTree *self, BallastXml *xml)
{
  ElementType type = self->elements[self->depth].type;

  if (type >= ELEMENT_DATA &&
      !ballast_hpc_xml_sums_add (self->sums, ballast_xml_get_index (xml, "n", BALLAST_NONE),
                                 ballast_xml_get_number (xml, "v"), type == ELEMENT_STATEMENT) &&
      !self->has_stray_values)
    {
      self->has_stray_values = TRUE;
      ballast_trial_builder_add_notice (self->builder,
                                        _ ("Values of a metric that is never defined were skipped, first on line %u."),
                                        ballast_xml_get_line (xml));
    }
}

static Element *
push_element (BallastHpcXmlTree *self)
{
  if (++self->depth == self->capacity)
    {
      self->capacity *= 2;
      self->elements = g_renew (Element, self->elements, self->capacity);
    }

  Element *element = &self->elements[self->depth];

  *element = element[-1];
  element->type = ELEMENT_OTHER;
  element->counts_lines = FALSE;
  return element;
}

/* There are millions of elements, and their names have one or two letters. */
#define TAG(first, second) ((first) << 8 | (second))

static inline int
get_tag (const char *name)
{
  return name[1] == '\0' || name[2] == '\0' ? TAG ((guchar) name[0], (guchar) name[1]) : 0;
}

void
ballast_hpc_xml_tree_start (BallastHpcXmlTree *self, BallastXml *xml, const char *name)
{
  int tag = get_tag (name);

  if (tag == TAG ('M', 0))
    {
      read_value (self, xml);
      return;
    }

  Element *element = push_element (self);

  switch (tag)
    {
    case TAG ('S', 0):
      read_place (self, element, xml);
      open_values (self, element, ELEMENT_STATEMENT, BALLAST_KIND_LINE, xml);
      break;
    case TAG ('L', 0):
      read_place (self, element, xml);
      open_scope (
          self, element, BALLAST_KIND_LOOP,
          ballast_hpc_code_get_part (self->header->code, element->procedure, BALLAST_KIND_LOOP, &element->place), xml);
      break;
    case TAG ('C', 0):
      read_place (self, element, xml);
      open_call_site (element);
      break;
    case TAG ('P', 'F'):
      element->place.file = element->place.module = NULL;
      read_name (self, element, xml);
      open_frame (self, element, BALLAST_KIND_PROCEDURE, xml);
      break;
    case TAG ('P', 'r'):
      open_inlined (self, element, ballast_xml_get_index (xml, "a", 0) != 0, xml);
      break;
    case TAG ('A', 0):
      open_inlined (self, element, TRUE, xml);
      break;
    case TAG ('P', 0):
      read_name (self, element, xml);
      open_frame (self, element, element->frame == 0 ? BALLAST_KIND_PROCEDURE : BALLAST_KIND_INLINED, xml);
      break;
    case TAG ('F', 0):
      element->place.file = ballast_hpc_xml_header_look_up (self->header, BALLAST_HPC_FILES, xml, "n", NULL);
      break;
    case TAG ('L', 'M'):
      element->place.module = ballast_hpc_xml_header_look_up (self->header, BALLAST_HPC_MODULES, xml, "n", NULL);
      break;
    default:
      break;
    }
}

/* Returns TRUE if the statement has joined an earlier one of its line. */
static gboolean
join_sibling (BallastHpcXmlTree *self, const Element *element, guint symbol, guint slot)
{
  if (symbol >= self->latest_sibling->len)
    g_array_set_size (self->latest_sibling, symbol + 1);

  guint32 *latest = &g_array_index (self->latest_sibling, guint32, symbol);

  if (*latest > element->first_sibling)
    {
      const BallastHpcXmlTable *table = ballast_hpc_xml_tree_get_table (self);
      BallastHpcRow *first =
          ballast_hpc_xml_table_get_row (table, g_array_index (self->siblings, Sibling, *latest - 1).slot);

      ballast_hpc_xml_table_get_row (table, slot)->next = first->next;
      first->next = slot;
      return TRUE;
    }

  g_array_append_vals (self->siblings, &(Sibling){ symbol, slot, *latest }, 1);
  *latest = self->siblings->len;
  return FALSE;
}

/* A statement without values is there for a trace alone. */
static void
close_statement (BallastHpcXmlTree *self, const Element *element)
{
  if (!ballast_hpc_xml_sums_has_values (self->sums, element->mark))
    return;

  guint symbol = ballast_hpc_code_get_part (self->header->code, element->procedure, BALLAST_KIND_LINE, &element->place);
  guint slot = ballast_hpc_xml_sums_add_slot (self->sums, element->node);

  ballast_hpc_xml_sums_close (self->sums, element->mark, slot, BALLAST_KIND_LINE, element->scope < BALLAST_N_ACCOUNTS);
  if (self->merges_lines && join_sibling (self, element, symbol, slot))
    return;

  ballast_trial_builder_add_scope (self->builder, element->scope, symbol, slot, BALLAST_KIND_LINE);
  ballast_index_array_add (self->lines, slot);
}

static void
close_scope (BallastHpcXmlTree *self, const Element *element)
{
  gboolean has_own_cost = ballast_hpc_xml_sums_close (self->sums, element->mark, element->slot, element->kind,
                                                      element[-1].scope < BALLAST_N_ACCOUNTS);

  for (guint i = self->siblings->len; i-- > element->first_sibling;)
    {
      const Sibling *sibling = &g_array_index (self->siblings, Sibling, i);

      g_array_index (self->latest_sibling, guint32, sibling->symbol) = sibling->hidden;
    }
  g_array_set_size (self->siblings, element->first_sibling);

  if (!ballast_kind_is_frame (element->kind))
    return;
  if (has_own_cost && element->is_placeholder)
    ballast_hpc_code_mark_costly (self->header->code, element->procedure);
  if (element->counts_lines)
    {
      GArray *own = ballast_index_array_new ();

      for (guint i = element->first_line; i < self->lines->len; i++)
        ballast_index_array_add (own, ballast_index_at (self->lines, i));
      g_hash_table_insert (ballast_hpc_xml_tree_get_table (self)->own_lines, GUINT_TO_POINTER (element->slot), own);
    }
  g_array_set_size (self->lines, element->first_line);
}

gboolean
ballast_hpc_xml_tree_end (BallastHpcXmlTree *self, const char *name)
{
  if (get_tag (name) == TAG ('M', 0))
    return TRUE;

  const Element *element = &self->elements[self->depth];

  if (element->type == ELEMENT_DATA)
    {
      ballast_hpc_xml_sums_finish (self->sums);
      return FALSE;
    }

  if (element->type == ELEMENT_STATEMENT)
    close_statement (self, element);
  else if (element->type == ELEMENT_SCOPE)
    close_scope (self, element);
  self->depth--;
  return TRUE;
}
