/* Tarjan's strongly connected components, without recursion. */

#include "formats/callgrind/ballast-callgrind-cycles-private.h"

typedef struct
{
  guint32 order; /* of its discovery, from 1 */
  guint32 low;
  guint32 next_edge; /* plus 1 */
} Vertex;

guint32 *
ballast_callgrind_find_cycles (guint n_vertices, const BallastCallgrindSums *edges)
{
  g_autofree Vertex *vertices = g_new0 (Vertex, n_vertices + 1);
  g_autofree guint32 *edge_after = g_new0 (guint32, edges->rows->len + 1);
  g_autoptr (GArray) path = ballast_index_array_new ();
  g_autoptr (GArray) unassigned = ballast_index_array_new ();
  guint32 *cycles = memset (g_new (guint32, n_vertices + 1), 0xff, (n_vertices + 1) * sizeof (guint32));
  guint n_discovered = 0;

  for (guint i = 0; i < edges->rows->len; i++)
    {
      Vertex *from = &vertices[ballast_callgrind_row (edges, i)->first];

      edge_after[i] = from->next_edge;
      from->next_edge = i + 1;
    }

  for (guint start = 0; start < n_vertices; start++)
    for (g_array_append_vals (path, &start, vertices[start].order == 0); path->len > 0;)
      {
        guint index = ballast_index_at (path, path->len - 1);
        Vertex *at = &vertices[index];

        if (at->order == 0)
          {
            at->order = at->low = ++n_discovered;
            ballast_index_array_add (unassigned, index);
          }
        if (at->next_edge == 0)
          {
            ballast_index_array_pop (path);
            while (at->low == at->order && cycles[index] == BALLAST_NONE)
              cycles[ballast_index_array_pop (unassigned)] = index;
            continue;
          }

        /* An edge to a new vertex is looked at again once that is done. */
        guint target = ballast_callgrind_row (edges, at->next_edge - 1)->second;

        if (vertices[target].order == 0)
          {
            ballast_index_array_add (path, target);
            continue;
          }
        if (cycles[target] == BALLAST_NONE)
          at->low = MIN (at->low, vertices[target].low);
        at->next_edge = edge_after[at->next_edge - 1];
      }
  return cycles;
}
