% Drawing the search of a goal as a tree, as textbooks do.
%
% The goal really runs, on the engine's own stream of events, and builder/ grows the tree.

:- module(search_tree, [search_tree/1, search_tree/2]).

:- use_module(library(phrasing)).

:- meta_predicate
    search_tree(0),
    search_tree(0, +).

% limits(Depth, Nodes, Answers, Repeats). Where none is given, a branch also ends when a goal
% comes round for the third time with no answer between, which keeps the tree of a left
% recursion small.
usual_limits(limits(60, 1000, inf, 2)).

% For a goal of the library that never ends, and so never reports.
most_inferences(200_000_000).

%!  search_tree(:Goal) is det.
%   Prints the search tree of Goal: the goals that remain at each step, and how each branch ends.

search_tree(Goal) :-
    search_tree(Goal, []).

%!  search_tree(:Goal, +Options) is det.
%   As search_tree/1, with depth(N), nodes(N), answers(N), fold(Predicates), unmatched(true),
%   width(Columns), file(Name), and format(F) where F is text, svg, dot, latex or json.

search_tree(Goal, Options) :-
    must_be(list, Options),
    maplist(check_option, Options),
    strip_module(Goal, _, Plain),
    must_be(callable, Plain),
    (   option(file(File), Options)
    ->  setup_call_cleanup(open(File, write, Stream),
                           draw(Goal, Options, Stream),
                           close(Stream))
    ;   current_output(Stream),
        draw(Goal, Options, Stream)
    ).

draw(Goal, Options, Stream) :-
    findall(Text, unobserved(drawing(Goal, Options, Text)), [Text]),
    format(Stream, "~N~w", [Text]).

drawing(Goal, Options, Text) :-
    limits(Options, Limits),
    option(fold(Predicates), Options, []),
    patterns(Predicates, Folded),
    option(unmatched(Unmatched), Options, false),
    '$start_tree'(Goal, Limits, Folded, Unmatched, Handle),
    catch(search(Goal, Handle), Ball, true),
    chosen_format(Options, Format),
    option(width(Width), Options, 100),
    (   Ball \== time_limit_exceeded,
        '$end_tree'(Handle, Format, Width, Text)
    ->  true
    ;   throw(Ball)
    ).

% What the program prints would spoil the picture.
search(Goal, Handle) :-
    most_inferences(Most),
    with_output_to(string(_),
                   call_with_inference_limit(forall(ports:listen(Goal, Handle), true), Most, _)).

limits(Options, Limits) :-
    usual_limits(Usual),
    Usual = limits(UsualDepth, UsualNodes, _, _),
    (   member(Limit, [depth(_), nodes(_), answers(_)]),
        option(Limit, Options)
    ->  option(nodes(Nodes), Options, UsualNodes),
        (   option(nodes(_), Options)
        ->  option(depth(Depth), Options, inf)
        ;   option(depth(Depth), Options, UsualDepth)
        ),
        option(answers(Answers), Options, inf),
        Limits = limits(Depth, Nodes, Answers, inf)
    ;   Limits = Usual
    ).

chosen_format(Options, Format) :-
    (   option(format(Chosen), Options)
    ->  Format = Chosen
    ;   option(file(File), Options),
        file_name_extension(_, Extension, File),
        extension_format(Extension, Implied)
    ->  Format = Implied
    ;   Format = text
    ).

extension_format(svg, svg).
extension_format(dot, dot).
extension_format(gv, dot).
extension_format(tex, latex).
extension_format(json, json).

check_option(Option) :-
    must_be(nonvar, Option),
    (   memberchk(Option, [depth(Limit), nodes(Limit), answers(Limit), width(Limit)])
    ->  (   Limit == inf
        ->  true
        ;   must_be(positive_integer, Limit)
        )
    ;   Option = format(Format)
    ->  must_be(oneof([text, svg, dot, latex, json]), Format)
    ;   Option = fold(Predicates)
    ->  patterns(Predicates, _)
    ;   Option = unmatched(Shown)
    ->  must_be(boolean, Shown)
    ;   Option = file(File)
    ->  must_be(text, File)
    ;   throw(error(domain_error(tree_option, Option),
                    context(search_tree/2, 'the options are depth(N), nodes(N), answers(N), \c
                                            fold(Predicates), unmatched(true), width(N), \c
                                            format(F) and file(Name)')))
    ).
