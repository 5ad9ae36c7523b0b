"""A tool set inside an agent framework. Each module needs the extra of its name.

Every call goes through `Toolset.call`, so checks, previews, `allow` and errors stay ours. With
`pause=True`, a write that is above `allow` pauses the run for the framework's own approval.
"""
