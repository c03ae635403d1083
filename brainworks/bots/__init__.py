"""The BrainWorks bots, after Ted Vessenes' design: Percept to Command, a faculty a file."""
