% Putting paths together and taking them apart.

:- module(filesex, [directory_file_path/3]).

%!  directory_file_path(?Directory, ?File, ?Path) is semidet.
%   Path is File inside Directory, or File itself if that is absolute. Either Path or both of the
%   others must be given.

directory_file_path(Directory, File, Path) :-
    (   nonvar(Directory),
        nonvar(File)
    ->  (   (   sub_atom(File, 0, _, _, /)
            ;   atom_string(Directory, ".")
            )
        ->  atom_string(Path, File)
        ;   with_slash(Directory, Start),
            atom_concat(Start, File, Path)
        )
    ;   nonvar(Directory)
    ->  with_slash(Directory, Start),
        atom_concat(Start, File, Path)
    ;   nonvar(File)
    ->  atom_concat(/, File, End),
        atom_concat(Directory, End, Path)
    ;   file_directory_name(Path, Directory),
        file_base_name(Path, File)
    ).

with_slash(Directory, Start) :-
    (   sub_atom(Directory, _, _, 0, /)
    ->  Start = Directory
    ;   atom_concat(Directory, /, Start)
    ).
