% Directed graphs, as ordered lists of Vertex-Neighbours, where Neighbours is an ordered set.

:- module(ugraphs,
          [ vertices_edges_to_ugraph/3, vertices/2, edges/2, neighbours/3, neighbors/3,
            add_vertices/3, del_vertices/3, add_edges/3, del_edges/3, ugraph_union/3,
            transpose_ugraph/2, complement/2, compose/3, reachable/3, transitive_closure/2,
            top_sort/2
          ]).

%!  vertices_edges_to_ugraph(+Vertices, +Edges, -Graph) is det.
%   Graph has the From-To pairs of Edges, their ends, and Vertices.

vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    pairs_keys_values(Edges, Sources, Targets),
    append([Vertices, Sources, Targets], Mentioned),
    sort(Mentioned, All),
    sort(Edges, Sorted),
    group_pairs_by_key(Sorted, Groups),
    adjacency(All, Groups, Graph).

adjacency([], _, []).
adjacency([Vertex|Vertices], Groups, [Vertex-Neighbours|Graph]) :-
    (   Groups = [Source-Targets|Later],
        Source == Vertex
    ->  Neighbours = Targets,
        adjacency(Vertices, Later, Graph)
    ;   Neighbours = [],
        adjacency(Vertices, Groups, Graph)
    ).

%!  vertices(+Graph, -Vertices) is det.
%   Vertices is the ordered set of the vertices of Graph.

vertices(Graph, Vertices) :-
    pairs_keys(Graph, Vertices).

%!  edges(+Graph, -Edges) is det.
%   Edges is the ordered set of the From-To pairs of Graph.

edges(Graph, Edges) :-
    foldl(edges_from, Graph, Edges, []).

edges_from(From-Neighbours) -->
    foldl(edge(From), Neighbours).

edge(From, To) -->
    [From-To].

%!  neighbours(+Vertex, +Graph, -Neighbours) is semidet.
%   Neighbours is the vertices that an edge leads to from Vertex.

neighbours(Vertex, Graph, Neighbours) :-
    member(Found-Targets, Graph),
    Found == Vertex,
    !,
    Neighbours = Targets.

%!  neighbors(+Vertex, +Graph, -Neighbours) is semidet.
%   Another spelling of neighbours/3.

neighbors(Vertex, Graph, Neighbours) :-
    neighbours(Vertex, Graph, Neighbours).

%!  add_vertices(+Graph, +Vertices, -Larger) is det.
%   Larger is Graph with Vertices in it.

add_vertices(Graph, Vertices, Larger) :-
    vertices_edges_to_ugraph(Vertices, [], Added),
    ugraph_union(Graph, Added, Larger).

%!  add_edges(+Graph, +Edges, -Larger) is det.
%   Larger is Graph with Edges and their ends in it.

add_edges(Graph, Edges, Larger) :-
    vertices_edges_to_ugraph([], Edges, Added),
    ugraph_union(Graph, Added, Larger).

%!  ugraph_union(+Graph1, +Graph2, -Union) is det.
%   Union has the vertices and the edges of both graphs.

ugraph_union(Graph1, Graph2, Union) :-
    append(Graph1, Graph2, Both),
    vertices(Both, Vertices),
    edges(Both, Edges),
    vertices_edges_to_ugraph(Vertices, Edges, Union).

%!  del_vertices(+Graph, +Vertices, -Smaller) is det.
%   Smaller is Graph without Vertices and the edges that touch them.

del_vertices(Graph, Vertices, Smaller) :-
    sort(Vertices, Unwanted),
    convlist(without(Unwanted), Graph, Smaller).

without(Unwanted, Vertex-Neighbours, Vertex-Kept) :-
    \+ ord_memberchk(Vertex, Unwanted),
    ord_subtract(Neighbours, Unwanted, Kept).

%!  del_edges(+Graph, +Edges, -Smaller) is det.
%   Smaller is Graph without Edges.

del_edges(Graph, Edges, Smaller) :-
    vertices(Graph, Vertices),
    edges(Graph, All),
    sort(Edges, Unwanted),
    ord_subtract(All, Unwanted, Kept),
    vertices_edges_to_ugraph(Vertices, Kept, Smaller).

%!  transpose_ugraph(+Graph, -Transposed) is det.
%   Transposed is Graph with each edge turned around.

transpose_ugraph(Graph, Transposed) :-
    vertices(Graph, Vertices),
    edges(Graph, Edges),
    transpose_pairs(Edges, Reversed),
    vertices_edges_to_ugraph(Vertices, Reversed, Transposed).

%!  complement(+Graph, -Complement) is det.
%   Complement has the edges between different vertices that Graph lacks.

complement(Graph, Complement) :-
    vertices(Graph, Vertices),
    maplist(strangers(Vertices), Graph, Complement).

strangers(Vertices, Vertex-Neighbours, Vertex-Strangers) :-
    ord_add_element(Neighbours, Vertex, Known),
    ord_subtract(Vertices, Known, Strangers).

%!  compose(+First, +Second, -Composed) is det.
%   Composed has an edge wherever an edge of First followed by one of Second leads.

compose(First, Second, Composed) :-
    vertices(Second, Vertices),
    add_vertices(First, Vertices, Widened),
    maplist(one_step_on(Second), Widened, Composed).

one_step_on(Graph, Vertex-Neighbours, Vertex-Next) :-
    successors(Neighbours, Graph, Next).

successors(Vertices, Graph, Successors) :-
    convlist(targets(Graph), Vertices, Sets),
    ord_union(Sets, Successors).

targets(Graph, Vertex, Targets) :-
    neighbours(Vertex, Graph, Targets).

%!  reachable(+Vertex, +Graph, -Reached) is semidet.
%   Reached is the ordered set of Vertex and the vertices that a path leads to from it.

reachable(Vertex, Graph, Reached) :-
    neighbours(Vertex, Graph, _),
    spread([Vertex], Graph, [Vertex], Reached).

spread([], _, Reached, Reached).
spread([Vertex|Vertices], Graph, Seen, Reached) :-
    successors([Vertex|Vertices], Graph, Next),
    ord_union(Seen, Next, More, New),
    spread(New, Graph, More, Reached).

%!  transitive_closure(+Graph, -Closure) is det.
%   Closure has an edge wherever Graph has a path.

transitive_closure(Graph, Closure) :-
    maplist(descendants(Graph), Graph, Closure).

descendants(Graph, Vertex-Neighbours, Vertex-Reached) :-
    spread(Neighbours, Graph, Neighbours, Reached).

%!  top_sort(+Graph, -Sorted) is semidet.
%   Sorted lists the vertices so that every edge leads forwards; fails if Graph has a cycle.

top_sort(Graph, Sorted) :-
    transpose_ugraph(Graph, Transposed),
    maplist(node, Graph, Transposed, Pairs),
    ord_list_to_assoc(Pairs, Nodes),
    convlist(source, Transposed, Sources),
    emit(Sources, Nodes, Order),
    same_length(Order, Graph),
    Sorted = Order.

node(Vertex-Targets, Vertex-Sources, Vertex-node(Waiting, Targets)) :-
    length(Sources, Waiting).

source(Vertex-[], Vertex).

emit([], _, []).
emit([Vertex|Ready], Nodes, [Vertex|Order]) :-
    get_assoc(Vertex, Nodes, node(_, Targets)),
    foldl(release, Targets, Ready-Nodes, NowReady-NewNodes),
    emit(NowReady, NewNodes, Order).

release(Vertex, Ready-Nodes, NowReady-NewNodes) :-
    get_assoc(Vertex, Nodes, node(Waiting, Targets), NewNodes, node(Fewer, Targets)),
    Fewer is Waiting - 1,
    (   Fewer =:= 0
    ->  NowReady = [Vertex|Ready]
    ;   NowReady = Ready
    ).
